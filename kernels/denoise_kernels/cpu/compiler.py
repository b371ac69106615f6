"""Turns emitted IR into machine code in this process, through a cache on disk."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import llvmlite.binding as llvm

from ..digest import source_digest
from ..dump import dump, dump_folder
from ..expressions import Expr
from ..programs import ImageProgram
from .patch_tables import PatchSpec
from .tables import Address
from .target import Target

Subject = Expr | ImageProgram | PatchSpec | Literal["planes", "warps"] | None
"""What a module is for: mapping an expression, running a program, judging patches, moving a program's planes, blending
frames, or, if `None`, the network and its queue."""

_lock = threading.Lock()  # LLVM's global context is not thread-safe
_loaded: dict[tuple[Target, Subject], Any] = {}
_addresses: dict[tuple[str, Subject, str], Address] = {}
if hasattr(os, "register_at_fork"):  # a child must not inherit LLVM in the middle of something
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


def function_address(target: Target, subject: Subject, name: str, folder: Path | None) -> Address:
    """Code stays loaded until the process ends."""
    if known := _addresses.get((target.vectors.name, subject, name)):
        return known
    with _lock:
        if (target, subject) not in _loaded:
            engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(target))
            engine.add_object_file(llvm.ObjectFileRef.from_data(_cached_object(target, subject, folder)))
            engine.finalize_object()
            _loaded[target, subject] = engine
        found = _loaded[target, subject].get_function_address(name)
    assert found, f"no kernel is called {name}"
    return _addresses.setdefault((target.vectors.name, subject, name), Address(found))


def generate(target: Target, subject: Subject) -> str:
    """A module's IR. It needs no such processor."""
    from llvmlite import ir

    from .emit_maps import emit_map
    from .emit_patches import emit_patches
    from .emit_planes import emit_planes
    from .emit_programs import emit_program
    from .emit_queue import emit_core
    from .emit_warps import emit_warps

    module = ir.Module(_kind(subject))
    module.triple = target.triple
    if subject is None:
        emit_core(module, target.vectors)
    elif isinstance(subject, Expr):
        emit_map(module, target.vectors, subject)
    elif isinstance(subject, ImageProgram):
        emit_program(module, target.vectors, subject)
    elif isinstance(subject, PatchSpec):
        emit_patches(module, target.vectors, subject)
    else:
        {"planes": emit_planes, "warps": emit_warps}[subject](module)
    return str(module)


def _kind(subject: Subject) -> str:
    if isinstance(subject, Expr | ImageProgram):
        return "map" if isinstance(subject, Expr) else "program"
    return "patches" if isinstance(subject, PatchSpec) else subject or "core"


def compile_object(target: Target, source: str) -> bytes:
    machine, module = _machine(target), llvm.parse_assembly(source)
    module.data_layout = str(machine.target_data)
    module.verify()
    # The generators have scheduled and vectorised already. The full pipeline would only add time, and
    # calls to the C library.
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(1)))
    return bytes(machine.emit_object(module))


def _machine(target: Target) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(target.triple).create_target_machine(target.cpu, target.features, opt=2, jit=True)


def _cached_object(target: Target, subject: Subject, folder: Path | None) -> bytes:
    """A cache file is a checksum of key and code, then the code.

    A file that is damaged, or that another process is still writing, fails the check and is compiled anew.
    """
    key = hashlib.sha256(source_digest() + repr((llvm.llvm_version_info, target, subject)).encode()).digest()
    name = f"{_kind(subject)}-{target.vectors.name}-{key.hex()[:24]}"
    if folder and not dump_folder():
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            if stored[:32] == hashlib.sha256(key + stored[32:]).digest():
                return stored[32:]
    source = generate(target, subject)
    dump(f"{name}.ll", source)
    code = compile_object(target, source)
    if folder:
        with suppress(OSError):  # a cache that cannot be written costs only time
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(hashlib.sha256(key + code).digest() + code)
    return code
