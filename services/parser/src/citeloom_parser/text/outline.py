"""Heading levels that a file states. They outrank those guessed from the headings' numbers and words."""

from citeloom_domain.parsed.paper import Section


def apply_stated_levels(sections: list[Section], stated: list[Section]) -> None:
    """Levels are counted from the top heading that is used, and none is skipped."""
    levels = {section.start: section.level for section in stated}
    if len(set(levels.values())) < 2:
        return
    # A heading that was only made bold lies within the styled one before it.
    unstated = max(levels.values()) + 1
    open_sections: list[tuple[int, int]] = []
    for index, section in enumerate(sections):
        level = levels.get(section.start, unstated)
        while open_sections and open_sections[-1][0] >= level:
            open_sections.pop()
        section.level = len(open_sections) + 1
        section.parent = open_sections[-1][1] if open_sections else None
        open_sections.append((level, index))
