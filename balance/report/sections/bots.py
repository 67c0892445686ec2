"""How each bot plays, since every figure holds only for such players."""

import re
from collections.abc import Iterator

from balance.report import words
from balance.report.blocks import Chapter, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.judge import names
from balance.report.judge.sides import never_choose
from balance.results import BotInfo, ResultsData


def sections(results: ResultsData) -> Iterator[Section]:
    bots = results["bots"]
    if never_choose(results) and len(bots) == 1:
        return
    rows: Rows = [[Cell(bot["name"], _who(results, bot), strong=True), _line(bot)] for bot in bots]
    answer = ["Bots stand in for the players.", "The figures hold for people only as far as they play like this."]
    question = "How do the bots play?" if len(bots) > 1 else "How does the bot play?"
    yield Section(question, answer, [Table(["Bot", "How it plays"], rows, prose=[1])])


def _who(results: ResultsData, bot: BotInfo) -> str:
    players = [each["name"] for each in results["players"] if names.play_alike([each, bot])]
    if players:
        return "every player" if len(players) == len(results["players"]) > 1 else words.listed(players)
    variants = [each for each in results["variants"] if any(names.play_alike([p, bot]) for p in each["players"])]
    if named := [words.quoted(each["name"]) for each in variants if not each["point"]]:
        return f"in {words.some(named, 2)}"
    return "in the sweep" if variants else "for comparison"


def _line(bot: BotInfo) -> str:
    summary = re.sub("`([^`]+)`", r"“\1”", bot["summary"]) or "Not described: a docstring in its function goes here."
    said = [summary if summary.rstrip("”\"')")[-1:] in ".!?…。" else f"{summary}."]
    own = {key: value for key, value in bot["parameters"].items() if not (key == "peeks" and bot.get("peeks"))}
    if settings := [f"{words.quoted(key)} is {words.setting(value)}" for key, value in own.items()]:
        said.append(f"Here {words.listed(settings)}.")
    if bot.get("peeks"):
        said.append("Here it peeks: it sees every secret.")
    if bot["mistakes"]:
        said.append(f"It makes {words.percent(bot['mistakes'])} of its choices at random instead.")
    return " ".join(said)


CHAPTER = Chapter(sections, needs="bots")
