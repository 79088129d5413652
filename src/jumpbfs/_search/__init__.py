"""The public queries, each written once for both back ends."""
