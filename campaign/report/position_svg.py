"""A position as a picture."""

from campaign.engine.events import side_name
from campaign.engine.scenario import Scenario
from campaign.engine.view import View
from campaign.report.chronicle import has_weather
from campaign.report.pages import render
from campaign.report.spread import sprites
from campaign.report.table_plan import plan_table
from campaign.report.tabletop import seen_in


def position_svg(scenario: Scenario, view: View) -> str:
    """The boards as a side sees them. With no ids or styles, several can share a page."""
    table = seen_in(scenario, view)
    plan = plan_table(scenario, view, (unit.place for unit in table.units.values()))
    date = scenario.setup.date_format.format(view.date)
    moment = [date, view.time, view.phase.replace("_", " ")]
    moment += [view.weather] * has_weather(scenario)
    return render(
        "position.html",
        plan=plan,
        sprites=sorted(sprites(plan, table).values(), key=lambda sprite: sprite.layer),
        caption=f"{', '.join(filter(None, moment))}. As seen by {side_name(view.side)}",
    )
