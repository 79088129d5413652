"""Reading text: from bytes (`source`) to lines of values (`lines`) to numbers (`numbers`)."""
