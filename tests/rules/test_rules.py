"""Rules as values, their helpers, their text and their names."""

import pickle

import pytest

import jumpbfs
from jumpbfs import JumpBFSError, Leap, Ride, Rule, Skid, hopper, leaper, rider, skidder

MOVE_COUNTS = {
    **dict.fromkeys(["hop2", "step", "rook", "bishop", "ice", "elephant"], 4),
    **dict.fromkeys(["hex", "hex-hop"], 6),
    **dict.fromkeys(["knight", "camel", "zebra", "king", "queen", "nightrider", "horse"], 8),
    **{"king-nocut": 8, "octile": 8, "step3d": 6, "king3d": 26, "knight3d": 24},
}


@pytest.mark.parametrize(("name", "count"), MOVE_COUNTS.items())
def test_a_named_rule_is_a_value(name, count):
    rule = Rule.parse(name)
    assert len(rule) == count
    copies = (
        Rule.parse(f" {name.upper()} "),
        Rule([*reversed(list(rule)), *rule]),
        rule | Rule(),
        eval(repr(rule), vars(jumpbfs)),
        pickle.loads(pickle.dumps(rule)),
    )
    assert {rule, *copies} == {rule}
    assert all(list(copy) == list(rule) for copy in copies)


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("hop2", Leap((0, -3), over=[(0, -2), (0, -1)])),
        ("knight", Leap((-2, 1))),
        ("camel", Leap((3, -1))),
        ("zebra", Leap((2, 3))),
        ("hex", Leap((1, -1))),
        ("hex-hop", Leap((-2, 2), over=[(-1, 1)])),
        ("horse", Leap((-2, 1), clear=[(-1, 0)])),
        ("horse", Leap((-1, 2), clear=[(0, 1)])),
        ("elephant", Leap((2, -2), clear=[(1, -1)])),
        ("nightrider", Ride((1, 2))),
        ("queen", Ride((-1, -1))),
        ("ice", Skid((1, 0))),
        ("king-nocut", Leap((1, -1), clear=[(1, 0), (0, -1)])),
        ("octile", Leap((1, -1), clear=[(1, 0), (0, -1)], cost=2**0.5)),
        ("knight3d", Leap((-2, 0, 1))),
    ],
)
def test_a_name_has_its_moves(name, move):
    assert move in Rule.parse(name)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("leaper:3,1", leaper(-1, 3)),
        ("hopper:0,1", hopper(1, 0)),
        ("hopper:0,1:2", hopper(0, 1, pieces=2)),
        ("rider:0,1:3", rider(0, 1, max_steps=3)),
        ("skidder:1,1", skidder(1, 1)),
        ("leap:-2,1", Rule([Leap((-2, 1))])),
        ("leap:1,0,0", Rule([(1, 0, 0)])),
        ("rider:0,1,1:2@0", rider(1, 0, 1, max_steps=2, cost=0)),
        ("step@0+knight@2.5", leaper(0, 1, cost=0) | leaper(1, 2, cost=2.5)),
        ("octile@1", Rule.parse("octile")),
        ("octile@0", Rule.parse("king-nocut@0")),
        ("Step + leaper: 1, 1", leaper(0, 1) | leaper(1, 1)),
    ],
)
def test_text(text, rule):
    assert Rule.parse(text) == rule


def test_a_cost_in_text_multiplies():
    assert {move.cost for move in Rule.parse("octile@30")} == {30, 30 * 2**0.5}


def test_a_part_that_is_repeated_is_read_once():
    assert Rule.parse("+".join(["hopper:0,1:4096"] * 10**5)) == hopper(0, 1, pieces=4096)


def test_moves_show_their_parts_and_cannot_change():
    leap, ride = Leap([2, 1], clear=[[1, 0]]), Ride((0, 1), max_steps=3)
    assert (leap.offset, leap.clear, leap.over) == ((2, 1), ((1, 0),), ())
    assert (ride.max_steps, Ride((0, 1)).max_steps) == (3, None)
    assert len({Leap((0, 1)), Ride((0, 1)), Skid((0, 1)), ride}) == 4
    assert repr(Skid((0, 1), cost=2.0)) == "Skid((0, 1), cost=2)"
    with pytest.raises(AttributeError):
        leap.offset = (0, 1)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Rule.parse("knigth"), JumpBFSError, "closest name is 'knight'"),
        (lambda: Rule.parse("knight+"), JumpBFSError, "unknown rule ''"),
        (lambda: Rule.parse("knight:2"), JumpBFSError, "takes no numbers"),
        (lambda: Rule.parse("leaper:1"), JumpBFSError, "expected leaper:A,B"),
        (lambda: Rule.parse("leaper:1,2:3"), JumpBFSError, "expected leaper:A,B"),
        (lambda: Rule.parse("rider:0,1:0"), JumpBFSError, "max_steps must be at least 1"),
        (lambda: Rule.parse(3), TypeError, "takes a str"),
        (lambda: Rule("knight"), TypeError, "Rule.parse"),
        (lambda: Rule([1, 2]), TypeError, "must be a Leap, Ride or Skid"),
        (lambda: Rule.parse("wazir"), JumpBFSError, "'wazir'; `jumpbfs rules` lists"),
        (lambda: Rule.parse("step@"), JumpBFSError, "expected a cost"),
        (lambda: Rule.parse("step@1e+3"), JumpBFSError, r"no \+ in it"),
        (lambda: Rule.parse("step@-1"), JumpBFSError, "from 0"),
        (lambda: Rule.parse("step@nan"), JumpBFSError, "from 0"),
        (lambda: Rule.parse("step@inf"), JumpBFSError, "finite"),
        (lambda: Rule.parse("octile@1.5e308"), JumpBFSError, "finite"),
        (lambda: Rule.parse("octile@" + "9" * 400), JumpBFSError, "finite"),
        (
            lambda: Rule.parse("+".join(f"hopper:1,{k}:4096" for k in range(99))),
            JumpBFSError,
            "262",
        ),
        (lambda: Rule({(0, 1): 2}), TypeError, "values would be ignored"),
        (lambda: Skid((0, 1), cost="2"), TypeError, "must be a number"),
        (lambda: Rule(Leap((1, c)) for c in range(4097)), JumpBFSError, "4,096"),
        (lambda: Leap((0, 0)), JumpBFSError, r"cannot be \(0, 0\)"),
        (lambda: Leap((1.0, 2)), TypeError, "must be an int"),
        (lambda: Leap((1, 2, 3, 4)), JumpBFSError, "length is 4"),
        (lambda: Leap((10**5000, 2)), JumpBFSError, r"10\^18"),
        (lambda: Leap((0, 2), over=(0, 1)), TypeError, "each offset in over"),
        (lambda: hopper(0, 1, pieces=0), JumpBFSError, "at least 1"),
        (lambda: hopper(0, 1, pieces=10**9), JumpBFSError, "4,096"),
    ],
)
def test_bad_rules(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_the_smallest_and_largest_rules(api):
    assert api.distances((1, 2), Rule(), (0, 1)).tolist() == [[-1, 0]]
    largest = Rule(Leap((r, c)) for r in range(1, 65) for c in range(64))
    assert api.count_reachable((65, 64), largest, (0, 0), max_moves=1) == 4097


@pytest.mark.parametrize(
    "text", ["king+leaper:1,1@1.5", "step@2+king", "step3d+step@3", "rook@2+bishop@2+queen@3"]
)
def test_a_cost_that_would_never_count_is_refused(text):
    with pytest.raises(JumpBFSError, match="never count"):
        Rule.parse(text)


@pytest.mark.parametrize(
    "text", ["step@2+king@3", "step@0+king", "step@0+step", "king+step@1", "octile+leaper:1,1@2"]
)
def test_a_cost_that_can_count(text):
    first, second = map(Rule.parse, text.split("+"))
    assert Rule.parse(text) == first | second
