# Sourced by ./run and ./test, with $root set. Makes the environment from the pinned versions when it is
# missing or the pins have changed, and puts it first on PATH. TELLER_VENV moves it.
venv=${TELLER_VENV:-$root/.venv}
torch=torch==2.13.0

find_python() {
    for python in "${PYTHON:-python3}" python3.11 python3.12 python3.13; do
        if "$python" -c 'import sys; sys.exit(not (3, 11, 4) <= sys.version_info[:3] < (3, 14))' 2>/dev/null; then
            return
        fi
    done
    echo "Teller needs Python 3.11.4 or later, 3.12 or 3.13: install one, or name it in PYTHON." >&2
    exit 2
}

install_torch() {
    # PyPI's Linux build brings several gigabytes of CUDA libraries, of no use without a GPU.
    if [ "$(uname -s)" = Linux ] && ! nvidia-smi >/dev/null 2>&1; then
        "$venv/bin/pip" install --quiet --no-deps --retries 1 \
            --index-url https://download.pytorch.org/whl/cpu "$torch" 2>/dev/null && return
        echo "The CPU build of torch could not be fetched; taking the default build." >&2
    fi
    "$venv/bin/pip" install --quiet "$torch"
}

pins=$({ echo "$root"; cat "$root/requirements.txt" "$root/pyproject.toml" "$root/scripts/environment.sh"; } | cksum)
if [ "$(cat "$venv/.pins" 2>/dev/null)" != "$pins" ]; then
    echo "Setting up $venv (a few minutes, once)" >&2
    if [ ! -x "$venv/bin/pip" ]; then
        find_python
        "$python" -m venv "$venv"
    fi
    {
        "$venv/bin/pip" install --quiet --disable-pip-version-check "$(grep '^uv==' "$root/requirements.txt")"
        install_torch
        "$venv/bin/uv" pip install --quiet --python "$venv/bin/python" --compile-bytecode --no-deps \
            --requirements "$root/requirements.txt" --editable "$root"
    } >&2
    echo "$pins" >"$venv/.pins"
fi
PATH=$venv/bin:$PATH
export PATH
