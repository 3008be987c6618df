"""One blueprint for each audience or subject. A view reads a form, acts, and draws a page."""

from nimroom.web.views import (
    api,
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
    start,
    teacher,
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
    roster.blueprint,
    colleagues.blueprint,
    materials.blueprint,
    api.blueprint,
)
