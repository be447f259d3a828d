"""WebKit and Firefox, through Selenium. Set PICTURES to a folder to get screenshots."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import NoSuchFrameException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers import stack
from tests.visitor import COOKIE, rig

NEEDS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}


@contextmanager
def on_a_screen():
    """WebKit has no headless mode. This gives it an environment with a screen of its own."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"],
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        yield os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    finally:
        screen.terminate()
        screen.communicate()


@contextmanager
def webkit():
    with on_a_screen() as environment:
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield driver


ENGINES = {"webkit": webkit, "firefox": firefox}


class Window:
    def __init__(self, driver, address, app):
        self.driver, self.address, self.app = driver, address, app

    def until(self, script):
        page_was_replaced = [NoSuchFrameException, StaleElementReferenceException]
        wait = WebDriverWait(self.driver, 30, 0.05, page_was_replaced)
        return wait.until(lambda driver: driver.execute_script(f"return {script}"))

    def go(self, path):
        self.driver.get(self.address + path)
        self.until("document.body.classList.contains('scripted')")

    def sit(self, table, cards):
        self.go(f"/{table}")
        rig(
            self.app,
            self.driver.get_cookie(COOKIE)["value"],
            lambda account: stack(account, table, cards),
        )
        self.go(f"/{table}")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent").strip()

    def press(self, selector, *, twice=False):
        """And wait until the next page is there, its scripts have run and its show is over."""
        time.sleep(0.3)  # or it would be taken for part of the press before
        self.driver.execute_script("document.querySelector('#screen').dataset.old = ''")
        if twice:
            webdriver.ActionChains(self.driver).double_click(self.find(selector)).perform()
        else:
            self.find(selector).click()
        self.until("!document.querySelector('#screen[data-old], [data-showing]')")
        self.until("document.body?.classList.contains('scripted')")

    def picture(self, name):
        if folder := os.environ.get("PICTURES"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{name}.png")
