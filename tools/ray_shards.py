"""Runs the shards of a Hotcast arena or gauntlet on a Ray cluster, and merges them.

    python tools/ray_shards.py --address HOST:PORT --shards 16 --dir results -- arena A B --games 10000

The cluster must be running already (`ray start`). Every node needs the program, and any file that the
command names, at the same path as here. So does the folder that HOTCAST_DATA names, if it is set.
Results come back through Ray, so no disk has to be shared.
"""

import argparse
import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

FAULTS = 1
UNUSABLE = 2
INTERRUPTED = 130
CONNECT_SECONDS = 10
LONGEST_TIMEOUT = 1_000_000
# A results file has a header and a goal before its first games.
OPENING_LINES = 2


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
    # The driver's HOTCAST_DATA. Its cards, decks and profiles are part of what is played.
    data: Path | None
    results: bytes


def play(shard: Shard, seconds: float) -> tuple[bytes, bool]:
    """Plays on for at most so long on a worker. Returns the whole results file, and whether it is done."""
    environment = dict(os.environ)
    if shard.data:
        if not shard.data.is_dir():
            raise ShardRefusedError(f"the node {socket.gethostname()} lacks HOTCAST_DATA, {shard.data}")
        environment["HOTCAST_DATA"] = str(shard.data)
    with tempfile.TemporaryDirectory(prefix="hotcast-shard-") as scratch:
        out = Path(scratch, "results.jsonl")
        out.write_bytes(shard.results)
        command = [*shard.command, "--shard", shard.name, "--out", str(out), "--threads", "1"]
        if shutil.which("setpriv"):
            # Otherwise the program would play on, unread, after its worker was killed.
            command = ["setpriv", "--pdeathsig", "KILL", "--", *command]
        folder = shard.folder if shard.folder.is_dir() else None
        try:
            run = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, check=False, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            results = out.read_bytes()
            if results.count(b"\n") <= max(shard.results.count(b"\n"), OPENING_LINES):
                raise ShardRefusedError(f"no game ended in {seconds:g} s; see --timeout") from None
            return results, False
        except OSError as error:
            raise ShardRefusedError(f"can't run {command[0]}: {error.strerror}") from None
        if run.returncode < 0 or run.returncode == INTERRUPTED:
            which = f"signal {-run.returncode}" if run.returncode < 0 else "a signal"
            raise ShardKilledError(f"{which} ended shard {shard.name}")
        # A game that ends as an error is a result like any other, and the merge reports it.
        if run.returncode > FAULTS:
            raise ShardRefusedError(run.stderr.decode(errors="replace").strip())
        return out.read_bytes(), True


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


def play_all(shards: dict[Path, Shard], address: str, retries: int, timeout: float) -> bool:
    """Saves each shard's results as they arrive, and says whether all did.

    A shard comes back after half the time-out at most, and is sent out again if it isn't done. So
    silence for the whole of it means that the cluster is playing nothing, however long the run is.
    """
    host, _, port = address.rpartition(":")
    try:
        # Ray would go on trying for many minutes.
        socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
    except (OSError, OverflowError) as error:
        print(f"error: no head node answers at {address}: {error}", file=sys.stderr)
        return False
    # Ray reads this as it is imported.
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    with ray.init(address=address, log_to_driver=False):
        # Ray runs a task again when its worker or node dies. A shard gives the same games every time.
        task = ray.remote(play).options(max_retries=retries, retry_exceptions=[ShardKilledError])
        running = {task.remote(shard, timeout / 2): path for path, shard in shards.items()}
        while running:
            returned, _ = ray.wait(list(running), timeout=timeout)
            if not returned:
                print(f"error: the cluster gave nothing in {timeout:g} s; a rerun resumes", file=sys.stderr)
                return False
            path = running.pop(returned[0])
            try:
                results, is_done = ray.get(returned[0])
            except ray.exceptions.RayError as error:
                print(f"error: {path}: {getattr(error, 'cause', error)}", file=sys.stderr)
                return False
            save(path, results)
            if not is_done:
                running[task.remote(replace(shards[path], results=results), timeout / 2)] = path
                continue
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
    parser.add_argument(
        "--timeout", default=3600, type=float, help="seconds without progress to give up after (3600)"
    )
    parser.add_argument("command", nargs="+", help="after --, the arguments of hotcast")
    arguments = parser.parse_args()
    if arguments.shards < 1 or arguments.retries < 0:
        parser.error("--shards must be at least 1, and --retries at least 0")
    if not 0 < arguments.timeout <= LONGEST_TIMEOUT:
        parser.error(f"--timeout must be above 0, and at most {LONGEST_TIMEOUT}")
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
    data = Path(os.environ["HOTCAST_DATA"]).absolute() if os.environ.get("HOTCAST_DATA") else None
    try:
        if data:
            # The program takes a missing folder for an empty one, and a node mustn't.
            data.mkdir(parents=True, exist_ok=True)
        arguments.dir.mkdir(parents=True, exist_ok=True)
        shards = {}
        for number in range(1, count + 1):
            path = arguments.dir.absolute() / f"shard-{number}-of-{count}.jsonl"
            so_far = path.read_bytes() if path.exists() else b""
            shards[path] = Shard(command, f"{number}/{count}", Path.cwd(), data, so_far)
        # Ray prints its notices to standard output, which is for the result alone.
        with contextlib.redirect_stdout(sys.stderr):
            if not play_all(shards, arguments.address, arguments.retries, arguments.timeout):
                return UNUSABLE
        as_json = ["--json"] if "--json" in command else []
        return subprocess.run([arguments.hotcast, "merge", *shards, *as_json], check=False).returncode
    except (OSError, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return UNUSABLE


if __name__ == "__main__":
    sys.exit(main())
