"""How the JupyterLab that we start reads the results folder. Only Jupyter's server imports this module."""

from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from localregret.commands.lab_copies import update_copy
from localregret.commands.lab_pages import is_report_page, self_contained
from localregret.errors import InputError
from localregret.pipeline import paths


class ResultsManager(AsyncLargeFileManager):  # type: ignore[misc]
    """Jupyter's default manager of files, which also prepares a copy or a page each time that the reader opens it.

    The pipeline may run again while JupyterLab is up, so preparing the files at the start would not be enough.
    """

    async def get(self, path: str, content: bool = True, *args: Any, **options: Any) -> Any:
        # Jupyter's own method goes first, since it refuses a path that is hidden, missing or outside the folder.
        model = await super().get(path, content, *args, **options)
        results = Path(self.root_dir)
        file = results / model["path"]
        if content and model["type"] == "notebook" and file.parent == results / Path(paths.LAB).name:
            try:
                update_copy(file)
            except (InputError, OSError) as error:  # the reader's work must still open
                self.log.warning("%s may show an earlier verdict: %s", path, error)
            return await super().get(path, content, *args, **options)
        if model["format"] == "text" and is_report_page(file, results):
            return model | {"content": self_contained(file, results), "writable": False}
        return model
