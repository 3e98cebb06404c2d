"""Each deck stands on its own: it fits the screen, shows what it cites, and obeys a clicker."""

import re

import pytest
from bs4 import BeautifulSoup
from site_support import LESSONS

from linreg_course.formats import built, slides

SCREENS = [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}]
SMALLEST_SCALE = 0.6  # of type that is 30 px on the smaller screen

# Shows each slide and chooses each of its options. Lists what is off screen, or too small.
MISFITS = """async smallest => {
  const frame = () => new Promise(requestAnimationFrame);
  const faults = [];
  for (const [number, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(number);
    for (let frames = 0; frames < 4; frames++) await frame();
    for (const option of [null, ...slide.querySelectorAll(".quiz-option")]) {
      option?.click();
      for (const part of slide.querySelectorAll("h2, p, li, math, img, pre, tr, button, input")) {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0) {
          faults.push(`slide ${number}: a ${part.localName} is off screen`);
        }
      }
    }
    const scale = getComputedStyle(slide.querySelector(".content")).getPropertyValue("--scale");
    if (scale < smallest) faults.push(`slide ${number} is shrunk to ${scale}`);
  }
  return faults;
}"""


def slides_in(html):
    return BeautifulSoup(html, "lxml").select(".slides > section")


def deck_of(site, name):
    return slides_in((site.folder / "slides" / f"{name}.html").read_text("utf-8"))


def open_deck(site, visit, name):
    page = visit(site.url(f"slides/{name}"))
    page.wait_for_function("Reveal.isReady()")
    return page


def go_to_slide_with(page, selector):
    find = "s => Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector(s)))"
    page.evaluate(find, selector)
    return page.locator(".present").locator(selector)


def formula(number):
    return (
        f'<div class="formula" id="equation-f{number}">F{number}'
        f'<span class="formula-number">({number})</span></div>'
    )


def cell(code, output):
    return (
        f'<div class="cell"><div class="cell_input"><pre>{code}</pre></div>'
        f'<div class="cell_output"><pre>{output}</pre></div></div>'
    )


@pytest.mark.parametrize(
    ("lesson", "shown"),
    [
        ('<ul><li><p><a href="other.html#equation-f9">(9)</a>.</p></li></ul>', ["(9).F9(9)"]),
        (f"<p>A:</p>{formula(1)}<p>B:</p>{formula(2)}", ["A:F1(1)", "F1(1)B:F2(2)"]),
        (f"<p>A:</p>{formula(1)}<p>where b.</p><p>C.</p>", ["A:F1(1)where b."]),
        (f"<p>A.</p><p>B.</p><p>C:</p>{formula(1)}", ["C:F1(1)"]),
        (f"<p>A.</p><p>B?</p><p>To answer it:</p>{formula(1)}", ["A.B?To answer it:F1(1)"]),
        (f"{cell('f()', 7)}<p>A <strong>term</strong>.</p>", ["7A term."]),
        (
            f"{cell('f()', 7)}<p><code>f</code> is a <strong>term</strong>.</p>",
            ["f()7f is a term."],
        ),
        (f"<p>A <strong>term</strong>:</p>{cell('f()', 7)}", ["A term:f()7"]),
        ('<div class="cell_output"><pre>7</pre><img></div>', ["7", ""]),
        ("<p><strong>An aside.</strong> A.</p>", []),
    ],
)
def test_a_slide_brings_what_its_words_lean_on(tmp_path, lesson, shown):
    for name, body in {"lesson": lesson, "other": formula(9)}.items():
        (tmp_path / f"{name}.html").write_text(
            '<article class="bd-article"><section><h1>Title</h1><p>Why?</p>'
            f"<section><h2>Part</h2>{body}</section></section></article>"
        )
    _, *made = slides_in(slides.deck("Course", tmp_path, "lesson"))
    assert [slide.select_one(".content").text for slide in made] == shown


@pytest.mark.full
@pytest.mark.parametrize("name", LESSONS)
def test_a_deck_has_its_lessons_quizzes_and_shows_what_it_cites(site, name):
    deck, lesson = deck_of(site, name), built.article(site.folder, f"book/{name}")
    assert "?" in deck[0].text
    assert sum(len(slide.select(".quiz")) for slide in deck) == len(lesson.select(".quiz"))
    for slide in deck:
        content = slide.select_one(".content")
        assert not built.text(content).endswith(":")
        numbers = {number.text for number in content.select(".formula-number")}
        for not_prose in content.select("math, code, pre, table"):
            not_prose.extract()
        assert set(re.findall(r"\(\d+\)", content.text)) <= numbers


@pytest.mark.full
def test_words_about_a_figure_come_with_it(site):
    [slide] = [
        s for s in deck_of(site, "inference") if s.find("strong", string="sampling distribution")
    ]
    assert "histogram" in slide.img["alt"]


@pytest.mark.full
def test_the_deck_on_inference_gives_assumptions_and_rules_before_it_uses_them(site):
    words = " ".join(map(built.text, deck_of(site, "inference")))
    assert words.index("The errors are normal") < words.index("say about the assumptions")
    assert words.index("variances of independent quantities add") < words.index("the rules give")


@pytest.mark.full
@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_fits_whichever_option_is_open(site, visit, name):
    page = open_deck(site, visit, name)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert page.evaluate(MISFITS, SMALLEST_SCALE) == [], screen


@pytest.mark.full
def test_an_option_shows_its_own_explanation(site, visit):
    page = open_deck(site, visit, "inference")
    options = go_to_slide_with(page, ".quiz-option").all()
    assert options and page.locator(".quiz-why:visible").count() == 0
    for letter, option in zip("ABCDEF", options, strict=False):
        option.click()
        assert page.locator(".quiz-why:visible").inner_text().startswith(f"{letter} is")


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "control"),
    [
        ("inference", "[type=range]"),
        ("inference", "[type=radio]"),
        ("inference", ".buttons button"),
        ("inference", ".quiz-option"),
        ("covariance", ".handle"),
    ],
)
def test_a_clicker_turns_the_slide_after_a_control_is_touched(site, visit, name, control):
    page = open_deck(site, visit, name)
    steps = {"PageDown": 1, "ArrowRight": 1, "ArrowDown": 1, "Space": 1}
    steps |= {"PageUp": -1, "ArrowLeft": -1, "ArrowUp": -1}
    for key, step in steps.items():
        go_to_slide_with(page, ".quiz" if "quiz" in control else ".interactive")
        page.locator(f".present {control}").first.click()
        page.wait_for_function("document.activeElement === document.body")
        before = page.evaluate("Reveal.getIndices().h")
        page.keyboard.press(key)
        assert page.evaluate("Reveal.getIndices().h") == before + step, key


@pytest.mark.full
def test_a_slider_reached_by_keyboard_moves_and_lets_the_clicker_by(site, visit):
    page = open_deck(site, visit, "inference")
    slider = go_to_slide_with(page, "[type=range]").first.element_handle()
    before, value = page.evaluate("Reveal.getIndices().h"), int(slider.input_value())
    slider.press("ArrowUp")
    slider.press("PageDown")
    assert int(slider.input_value()) == value + 1
    assert page.evaluate("Reveal.getIndices().h") == before + 1
