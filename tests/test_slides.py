"""The slide decks."""

import pytest
from site_support import LESSONS

from linreg_course.formats import built

pytestmark = pytest.mark.full


@pytest.mark.parametrize("name", LESSONS)
def test_a_deck_has_the_lessons_quizzes_and_every_slide_fits(site, visit, name):
    page = visit(site.url(f"slides/{name}"))
    page.wait_for_function("Reveal.isReady()")
    lesson = built.article(site.folder, f"book/{name}")
    assert page.locator(".quiz").count() == len(lesson.select(".quiz"))
    assert "?" in page.locator("section.opening").inner_text()
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        slide = page.locator("section.present")
        page.wait_for_timeout(50)
        assert slide.evaluate("s => s.scrollHeight <= s.clientHeight + 2"), number
        page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.isLastSlide()")
