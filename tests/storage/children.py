"""Child processes. They are forked, because starting Python hundreds of times would take minutes."""

import multiprocessing
import os
import resource
import signal
from contextlib import contextmanager

from droidbay.refusals import Refusal

FORK = multiprocessing.get_context("fork")
NOBODY = 65534


@contextmanager
def child(work, *arguments):
    """Gives the process and a pipe, whose other end is the first argument of `work`."""
    ours, theirs = FORK.Pipe()
    process = FORK.Process(target=work, args=(theirs, *arguments))
    process.start()
    theirs.close()
    try:
        yield process, ours
    finally:
        process.kill()
        process.join()
        ours.close()


def hampered(hamper, work):
    """What `work` returns in a child that has called `hamper`, or its refusal's code and message."""

    def run(pipe):
        hamper()
        try:
            pipe.send(work())
        except Refusal as refusal:
            pipe.send((refusal.code, refusal.message))

    with child(run) as (_, pipe):
        return pipe.recv()


def limit_files(size):
    """The kernel then fails any write beyond `size` bytes of any file, for root too."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def give_up_root():
    if os.geteuid() == 0:
        os.setuid(NOBODY)
