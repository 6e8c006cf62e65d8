"""The objects that `--json` and the API return."""

from droidbay.app.views.answers import BuildPreview, BuildResult, Preview, Result, preview, with_body
from droidbay.app.views.bay import Overview, RequestView, overview
from droidbay.app.views.characters import AnySheet, sheet, sheets
from droidbay.app.views.lists import Log, Models, Routes, Stock
from droidbay.app.views.rules import Settings, settings, tables
from droidbay.app.views.work import JobView, PlanView, job_view, plan_views

__all__ = [
    "AnySheet",
    "BuildPreview",
    "BuildResult",
    "JobView",
    "Log",
    "Models",
    "Overview",
    "PlanView",
    "Preview",
    "RequestView",
    "Result",
    "Routes",
    "Settings",
    "Stock",
    "job_view",
    "overview",
    "plan_views",
    "preview",
    "settings",
    "sheet",
    "sheets",
    "tables",
    "with_body",
]
