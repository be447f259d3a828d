"""Opens a page in WebKitGTK, presses its Print button, and prints to a PDF file.

WebKit ignores `print()` in a page that WebDriver controls, and its driver has no command to print.
Debian's own Python runs this, since it has the bindings: webkit_printer.py ADDRESS PAPER FILE
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

address, paper, file = sys.argv[1:]
#: The button appears once the scripts have run. A page without one is printed as from the menu.
PRESS = """const looking = setInterval(() => {
  const button = document.querySelector("[data-prints]");
  if (button && !button.checkVisibility()) return;
  clearInterval(looking);
  if (button) button.click();
  else print();
}, 50);"""


def press(view, event):
    if event == WebKit2.LoadEvent.FINISHED:
        view.evaluate_javascript(PRESS, -1)


def in_place_of_the_dialog(view, operation):
    settings, setup = Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(file).as_uri())
    setup.set_paper_size_and_default_margins(Gtk.PaperSize.new(paper))
    setup.set_top_margin(1, Gtk.Unit.INCH)
    setup.set_bottom_margin(1, Gtk.Unit.INCH)
    operation.set_print_settings(settings)
    operation.set_page_setup(setup)
    operation.connect("finished", Gtk.main_quit)
    operation.print_()
    return True


view = WebKit2.WebView(web_context=WebKit2.WebContext.new_ephemeral())
view.connect("load-changed", press)
view.connect("print", in_place_of_the_dialog)
Gtk.Window(child=view, default_width=1000, default_height=800).show_all()
view.load_uri(address)
Gtk.main()
