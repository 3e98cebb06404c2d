"""One way to drive Chromium, Firefox and WebKit (Safari's engine), with real clicks and keys."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from linreg_course import files
from linreg_course.formats import pdf

PATIENCE = 60  # seconds, which only a failing test waits
VISIBLE = """
const [selector, text, within] = arguments;
return [...(within ?? document).querySelectorAll(selector)].filter((element) =>
  element.textContent.includes(text) &&
  element.getClientRects().length &&
  getComputedStyle(element).visibility === "visible" &&
  !element.closest("details:not([open]) > :not(summary)"));
"""


class Browser:
    """A browser's window. Its elements are Selenium's, and so are keys such as `Keys.ENTER`."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE)

    def open(self, url):
        self.driver.get(url)
        self._settle()

    def reload(self):
        self.driver.refresh()
        self._settle()

    def resize(self, width, height):
        """Gives the page this size, whatever surrounds it in the window."""
        window, (page_width, page_height) = self.driver.get_window_size(), self.size
        self.driver.set_window_size(
            window["width"] + width - page_width, window["height"] + height - page_height
        )
        self.wait(lambda: self.size == (width, height), "the window kept another size")

    @property
    def size(self):
        return tuple(self.run("return [innerWidth, innerHeight]"))

    @property
    def tab(self):
        return self.driver.current_window_handle

    def new_tab(self, url):
        self.driver.switch_to.new_window("tab")
        self.open(url)
        return self.tab

    def switch_to(self, tab):
        self.driver.switch_to.window(tab)

    def close_tab(self):
        """Closes this tab, and goes to the first of the others."""
        self.driver.close()
        self.switch_to(self.driver.window_handles[0])

    def all(self, selector, text="", within=None):
        """The visible elements that match now, and hold the text."""
        return self.run(VISIBLE, selector, text, within)

    def find(self, selector, text="", within=None):
        """The first such element, once there is one."""
        return self.wait(lambda: self.all(selector, text, within), f"no {selector} {text}")[0]

    def show(self, element):
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)

    def click(self, element):
        self.show(element)
        self.wait(lambda: element.click() or True, "something else covers the element")

    def type(self, element, *keys):
        self.show(element)
        element.send_keys(*keys)

    def press(self, *keys):
        """Sends keys to whatever has the focus."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def drag(self, element, right, down):
        self.show(element)
        # By its place, because WebKit's driver will not aim at a part of an SVG.
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", element)
        mouse = webdriver.ActionChains(self.driver, duration=0)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.w3c_actions.pointer_action.move_to_location(*middle)
        mouse.click_and_hold().move_by_offset(right, down).release().perform()

    def run(self, script, *arguments):
        """What a script returns, or what its promise gives."""
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition, failure=""):
        """The first true value of a function."""
        passing = [ElementClickInterceptedException, StaleElementReferenceException]
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05, passing)
        return waiting.until(lambda _: condition(), failure)

    def screenshot(self, path):
        self.run("return new Promise(painted => requestAnimationFrame(() => setTimeout(painted)))")
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    def _settle(self):
        # A font is not asked for until the page has been laid out.
        self.run("document.body.offsetHeight; return document.fonts.ready.then(() => true)")


@contextmanager
def _chromium(_):
    options = webdriver.ChromeOptions()
    options.binary_location = pdf.find_browser()
    for flag in ["--headless", "--no-sandbox", "--hide-scrollbars", *pdf.QUIET_FLAGS]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@contextmanager
def _firefox(scratch):
    # Its toolbar would keep the window wider than a phone.
    files.write(scratch / "chrome" / "userChrome.css", "* { min-width: 0 !important; }")
    options = webdriver.FirefoxOptions()
    options.set_preference("toolkit.legacyUserProfileCustomizations.stylesheets", True)
    options.set_preference("ui.useOverlayScrollbars", 1)
    for flag in ["--headless", "--profile", str(scratch)]:
        options.add_argument(flag)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _webkit(scratch):
    # So would this one's.
    files.write(scratch / "gtk-3.0" / "gtk.css", "* { min-width: 0; padding: 0; }")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x2000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{int(screen.stdout.readline())}", "XDG_CONFIG_HOME": str(scratch)}
            service = webdriver.WebKitGTKService(env=os.environ | own)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


# For each engine, how to start it, and the programs that it needs.
ENGINES = {
    "chromium": (_chromium, ["chromedriver"]),
    "firefox": (_firefox, ["firefox", "geckodriver"]),
    "webkit": (_webkit, ["WebKitWebDriver", "Xvfb"]),
}


def missing(engine):
    return [program for program in ENGINES[engine][1] if not shutil.which(program)]


@contextmanager
def started(engine):
    """A browser with an empty profile."""
    start, _ = ENGINES[engine]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, start(Path(scratch)) as driver:
        yield Browser(driver)
