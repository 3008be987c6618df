"""The lesson plans, a file for each."""

from nimroom.learning.plans import ages_8_11, ages_11_14, ages_14_18, unit, whiteboard

PLANS = {
    plan.key: plan
    for plan in (ages_8_11.PLAN, ages_11_14.PLAN, ages_14_18.PLAN, *unit.PLANS, whiteboard.PLAN)
}
