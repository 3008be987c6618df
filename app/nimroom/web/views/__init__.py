"""One blueprint for each audience or subject. A view reads a form, acts, and draws a page."""

from nimroom.web.views import (
    api,
    class_polls,
    classes,
    colleagues,
    explorer,
    games,
    invitations,
    materials,
    pupils,
    puzzles,
    review,
    roster,
    screens,
    start,
    teacher,
    votes,
)

BLUEPRINTS = (
    start.blueprint,
    games.blueprint,
    invitations.blueprint,
    review.blueprint,
    explorer.blueprint,
    puzzles.blueprint,
    pupils.blueprint,
    teacher.blueprint,
    classes.blueprint,
    class_polls.blueprint,
    screens.blueprint,
    votes.blueprint,
    roster.blueprint,
    colleagues.blueprint,
    materials.blueprint,
    api.blueprint,
)
