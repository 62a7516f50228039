"""Runs the shards of a Hotcast arena or gauntlet on a Ray cluster, and merges them.

    python tools/ray_shards.py --address HOST:PORT --shards 16 --dir results -- arena A B --games 10000

The cluster must be running already (`ray start`). Every node needs the program, and any file that the
command names, at the same path as here. Results come back through Ray, so no disk has to be shared.
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

FAULTS = 1
UNUSABLE = 2


class ShardKilledError(Exception):
    """A signal ended the program, so another try may succeed."""


class ShardRefusedError(Exception):
    """The program can't do what was asked, and another try wouldn't help."""


@dataclass(frozen=True)
class Shard:
    """One share of a command, and the results file that it has so far."""

    command: list[str]
    name: str
    folder: Path
    results: bytes


def play(shard: Shard) -> bytes:
    """Plays the rest of a shard on a worker, and returns its whole results file."""
    with tempfile.TemporaryDirectory(prefix="hotcast-shard-") as scratch:
        out = Path(scratch, "results.jsonl")
        out.write_bytes(shard.results)
        command = [*shard.command, "--shard", shard.name, "--out", str(out), "--threads", "1"]
        if shutil.which("setpriv"):
            # Otherwise the program would play on, unread, after its worker was killed.
            command = ["setpriv", "--pdeathsig", "KILL", "--", *command]
        folder = shard.folder if shard.folder.is_dir() else None
        try:
            run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        except OSError as error:
            raise ShardRefusedError(f"can't run {command[0]}: {error.strerror}") from None
        if run.returncode < 0:
            raise ShardKilledError(f"signal {-run.returncode} ended shard {shard.name}")
        # A game that ends as an error is a result like any other, and the merge reports it.
        if run.returncode > FAULTS:
            raise ShardRefusedError(run.stderr.decode(errors="replace").strip())
        return out.read_bytes()


def save(path: Path, results: bytes) -> None:
    """Replaces a file in one step."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(results)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def play_all(shards: dict[Path, Shard], address: str, retries: int) -> bool:
    """Saves each shard's results as they arrive, and says whether all did."""
    # Ray reads this as it is imported.
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    with ray.init(address=address, log_to_driver=False):
        # Ray runs a task again when its worker or node dies. A shard gives the same games every time.
        task = ray.remote(play).options(max_retries=retries, retry_exceptions=[ShardKilledError])
        running = {task.remote(shard): path for path, shard in shards.items()}
        while running:
            [done], _ = ray.wait(list(running))
            path = running.pop(done)
            try:
                save(path, ray.get(done))
            except ray.exceptions.RayError as error:
                print(f"error: {path}: {getattr(error, 'cause', error)}", file=sys.stderr)
                return False
            print(f"{len(shards) - len(running)} of {len(shards)} shards are done", file=sys.stderr)
    return True


def cluster_address(text: str) -> str:
    """Refuses `auto`, `local` and the like, with which Ray would look for a cluster or start one."""
    if not re.fullmatch(r"\S+:\d+", text):
        raise argparse.ArgumentTypeError("give the head node as HOST:PORT, as `ray start --head` prints it")
    return text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--address", required=True, type=cluster_address, help="the head node, as HOST:PORT")
    parser.add_argument("--shards", required=True, type=int, help="how many tasks; each uses one core")
    parser.add_argument("--dir", required=True, type=Path, help="for the results; a second run resumes")
    parser.add_argument("--hotcast", default="hotcast", help="the program (default: hotcast on the PATH)")
    parser.add_argument("--retries", default=3, type=int, help="for a shard that is killed (default: 3)")
    parser.add_argument("command", nargs="+", help="after --, the arguments of hotcast")
    arguments = parser.parse_args()
    if arguments.shards < 1 or arguments.retries < 0:
        parser.error("--shards must be at least 1, and --retries at least 0")
    for word in arguments.command:
        if word.partition("=")[0] in ("--shard", "--out", "--threads"):
            parser.error(f"leave out {word}, which the driver sets")
        if word.partition("=")[0] == "--plot":
            parser.error("for a plot, run `hotcast merge --plot` on the files in --dir afterwards")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    count: int = arguments.shards
    command = [arguments.hotcast, *arguments.command]
    try:
        arguments.dir.mkdir(parents=True, exist_ok=True)
        shards = {}
        for number in range(1, count + 1):
            path = arguments.dir.absolute() / f"shard-{number}-of-{count}.jsonl"
            so_far = path.read_bytes() if path.exists() else b""
            shards[path] = Shard(command, f"{number}/{count}", Path.cwd(), so_far)
        # Ray prints its notices to standard output, which is for the result alone.
        with contextlib.redirect_stdout(sys.stderr):
            if not play_all(shards, arguments.address, arguments.retries):
                return UNUSABLE
        as_json = ["--json"] if "--json" in command else []
        return subprocess.run([arguments.hotcast, "merge", *shards, *as_json], check=False).returncode
    except (OSError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return UNUSABLE


if __name__ == "__main__":
    sys.exit(main())
