"""Each ruleset's part of the web app, by the ruleset's name."""

from droidbay.web.classic.pages import CLASSIC_PAGES
from droidbay.web.d6.pages import D6_PAGES

RULESET_PAGES = {pages.name: pages for pages in (D6_PAGES, CLASSIC_PAGES)}
