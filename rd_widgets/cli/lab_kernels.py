"""The kernels that `lab`'s server starts. They look in the notebook's folder last."""

import sys

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

_USUAL_START = ["-m", "ipykernel_launcher"]
# Python would look there first while the kernel starts, and IPython before installed libraries.
_START_SCRIPT = (
    "import sys; from ipykernel.kernelapp import launch_new_instance; "
    "sys.path.append(''); launch_new_instance()"
)


class LibrariesFirstKernels(KernelSpecManager):
    """Kernels of any other Python are left as they are."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        python, *arguments = spec.argv or [""]
        if python in ("python", sys.executable) and _USUAL_START[1] in arguments:
            at = arguments.index(_USUAL_START[1]) - 1
            if arguments[at : at + 2] == _USUAL_START:
                arguments[at : at + 2] = "-P", "-c", _START_SCRIPT
                spec.argv = [python, *arguments]
        return spec
