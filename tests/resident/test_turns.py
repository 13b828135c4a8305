import threading
import time

from teller.turns import awaited, give_way, turn, unbroken


def batch(done, name, started=None, layers=40):
    def work():
        with turn():
            if started:
                started.set()
            for _ in range(layers):
                give_way()
                done.append(name)
                time.sleep(0.005)

    (thread := threading.Thread(target=work)).start()
    return thread


def test_a_person_goes_ahead_of_a_batch_in_hand_and_of_those_that_wait():
    done, started = [], threading.Event()
    first = batch(done, "first", started)
    started.wait()
    second = batch(done, "second")
    for model in ("embedder", "stance"):
        with awaited(), turn():
            done.append(model)
        time.sleep(0.02)
    first.join(), second.join()
    at = done.index("embedder")
    assert done[at:] == ["embedder", "stance", *["first"] * (40 - at), *["second"] * 40]
    assert at < 40


def test_nobody_cuts_in_while_a_model_is_loaded():
    done, started = [], threading.Event()

    def load():
        with turn(), unbroken():
            started.set()
            time.sleep(0.1)
            give_way()
            done.append("loaded")

    (thread := threading.Thread(target=load)).start()
    started.wait()
    with awaited(), turn():
        done.append("person")
    thread.join()
    assert done == ["loaded", "person"]
