"""Jobs for the tests of batches, in a module that workers can import."""

import os
import time

import psutil


def square(number):
    if number == 130:
        os._exit(9)
    if number == 7:
        raise KeyError("seven")
    if 300 <= number < 304:
        time.sleep(0.15)
    return number * number


def failed(number, error):
    return f"{type(error).__name__}: {error}"


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
