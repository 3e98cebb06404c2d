"""Where on the site each named mistake is explained."""

from docutils import nodes
from sphinx.application import Sphinx

from linreg_check import mistakes
from linreg_check.mistake import Mistake
from linreg_check.paper import Paper


def sections(app: Sphinx, paper: Paper) -> dict[str, dict[str, dict[str, str]]]:
    """For each question, its mistakes' sections by cause. Under "", those of any question."""
    own = {
        name: [*(w.mistake for w in paper.expected[name][0].wrongs), *each.wrong_options.values()]
        for name, each in paper.key.questions.items()
    }
    shared = [each for each in vars(mistakes).values() if isinstance(each, Mistake)]
    own[""] = [*shared, *(mistake for listed in own.values() for mistake in listed)]
    return {
        name: {each.title: link for each in listed if (link := _section(app, each))}
        for name, listed in own.items()
    }


def _section(app: Sphinx, mistake: Mistake) -> dict[str, str] | None:
    page = f"book/{mistake.lesson}"
    for heading in app.env.tocs[page].findall(nodes.reference) if page in app.env.tocs else []:
        if heading.astext() == mistake.section:
            return {"title": mistake.section, "address": f"{page}.html{heading['anchorname']}"}
    return None
