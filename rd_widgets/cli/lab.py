"""`lab`."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.common.hidden_libraries import files_hiding_libraries
from rd_widgets.common.text import say

commands = typer.Typer()

# Defaults that a user's own settings override. Jupyter's question about news would cover the tools.
_JUPYTER_CONFIG = Path(__file__).with_name("jupyter_config")


@commands.command(
    help=say("help.lab"),
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def lab(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(help=say("help.lab_folder"))] = "river-dragons",
    teacher: Annotated[bool, typer.Option("--teacher", help=say("help.lab_teacher"))] = False,
    copy_only: Annotated[bool, typer.Option("--copy-only", help=say("help.lab_copy_only"))] = False,
) -> None:
    from rd_widgets.hosting.shared_computer.set_aside import move_into_folders
    from rd_widgets.learning.courses.course_file import is_copy
    from rd_widgets.learning.notebook_folder import WELCOME, hand_out

    extra = list(context.args)
    if folder.startswith("-"):  # an option for JupyterLab, where the folder would have been
        folder, extra = "river-dragons", [folder, *extra]
    copied = [] if is_copy(Path(folder)) else hand_out(Path(folder), teacher=teacher)
    move_into_folders(Path(folder))
    print(say("cli.copied", folder=Path(folder).resolve(), files=len(copied)), flush=True)
    for file in files_hiding_libraries(folder):
        print(say("cli.named_like_a_library", file=file), flush=True)
    if not copy_only:
        _open_jupyterlab(Path(folder).resolve(), WELCOME, extra)


def _open_jupyterlab(folder: Path, notebook: str, extra: list[str]) -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [
        # -P keeps the pupil's files from hiding the server's libraries.
        *(sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"),
        f"--ServerApp.kernel_spec_manager_class={__package__}.lab_kernels.LibrariesFirstKernels",
        f"--LabApp.default_url=/lab/tree/{notebook}",
        *(["--allow-root"] if is_root and "--allow-root" not in extra else []),
        *extra,
    ]
    config_path = os.environ.get("JUPYTER_CONFIG_PATH"), str(_JUPYTER_CONFIG)
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    os.chdir(folder)
    if sys.platform == "win32":  # where exec would hand the console back at once
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)
