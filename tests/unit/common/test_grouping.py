from citeloom_domain.grouping import grouped_by


def test_groups_keep_the_order_of_their_items():
    groups = grouped_by(iter(["fen", "moor", "bog", "fen"]), len)
    assert list(groups.items()) == [(3, ["fen", "bog", "fen"]), (4, ["moor"])]


def test_a_key_with_no_items_has_an_empty_group():
    assert grouped_by(["fen"], len)[4] == []
