"""Who keeps what alive, closed graphs, threads, signals and forks."""

import gc
import pickle
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import ALGORITHMS, run_python

import gpugraph as gg

# Exact betweenness on this takes hours. busy() returns once another thread is inside a call on the graph.
ENDLESS = """
    import os, signal, sys, threading, time
    import gpugraph as gg
    graph = gg.generate("grid", 20, backend=sys.argv[1], threads=2)

    def soon(action):
        main = threading.get_ident()
        threading.Thread(target=lambda: (inside(main), action()), daemon=True).start()

    def inside(thread):
        while getattr(sys._current_frames().get(thread), "f_code", None) is not gg.Graph._run.__code__:
            time.sleep(0.01)
        time.sleep(0.2)

    def busy():
        thread = threading.Thread(target=graph.betweenness, daemon=True)
        thread.start()
        inside(thread.ident)
"""


@pytest.mark.parametrize("ids", [[10, 20, 30], ["a", "b", "c"], [(1,), (2,), (3,)]])
def test_a_result_outlives_its_graph(ids):
    with gg.from_edges(ids[:2], ids[1:]) as graph:
        result = graph.bfs(ids[0], parents=True)
    del graph
    assert result.to_dict() == dict(zip(ids, range(3), strict=True))
    assert result.path_to(ids[2]) == ids
    assert result.report.mode == "resident"
    with pytest.raises(gg.ClosedError):
        result.verify()


def test_an_array_is_no_copy_and_outlives_all_else():
    graph = gg.generate("grid", 16)
    result = graph.bfs(1)
    values, expected, held = result.values, result.values.copy(), weakref.ref(graph._held)
    assert not values.flags.owndata
    assert np.shares_memory(np.asarray(result), values)
    with pytest.raises(ValueError, match="WRITEABLE"):
        values.flags.writeable = True
    del graph, result
    assert held() is None
    gg.generate("grid", 16).bfs(500)
    assert (values == expected).all()


def test_a_closed_graph_refuses_everything(karate, tmp_path):
    karate.close()
    karate.close()
    calls = [getattr(karate, name) for name in (*ALGORITHMS, "degrees", "to_csr", "locality")]
    calls += [lambda: karate.ids, lambda: karate.order, lambda: karate.index(1), lambda: karate.reorder("rcm")]
    for call in (*calls, lambda: karate.save(tmp_path / "g.ggr")):
        with pytest.raises(gg.ClosedError, match="closed"):
            call()
    assert (karate.closed, karate.info.vertices) == (True, 34)


def test_pickling(karate):
    for thing in (karate, karate.bfs()):
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(thing)
    assert pickle.loads(pickle.dumps(karate.info)) == karate.info
    assert str(pickle.loads(pickle.dumps(gg.NoSuchVertexError("gone")))) == "gone"


def test_calls_and_failures_leave_no_python_objects(tmp_path):
    def cycle():
        with gg.from_edges(["a", "b"], ["b", "c"], [1, 2], threads=1) as graph:
            result = graph.sssp("a", parents=True, trace=True)
            graph.reorder("degree")
            with pytest.raises(gg.ArgumentError):
                graph.pagerank(personalization={"a": 1}, precision="half")
        return result.to_dict(), result.report, result.trace, result.top()

    def blocks_after(cycles):
        for _ in range(cycles):
            cycle()
        sys._clear_type_cache()
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(100)
    assert blocks_after(300) - before < 100


def test_threads_share_a_graph_and_one_closes_it():
    graph = gg.generate("kron", 10, threads=2)
    expected = {source: graph.bfs(source).to_dict() for source in range(1, 5)}
    started = threading.Barrier(5)

    def search(source):
        results = [graph.bfs(source) for _ in range(20)]
        started.wait(60)
        try:
            while True:
                results[-1] = graph.bfs(source)
                graph.reorder("random", seed=source)
        except gg.ClosedError:
            return all(result.to_dict() == expected[source] for result in results)

    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(search, expected)
        try:
            started.wait(60)
            graph.cores()
        finally:
            graph.close()
        assert all(answers)


def test_ctrl_c_stops_a_call_and_leaves_the_graph_usable(backend):
    program = """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    soon(lambda: os.kill(os.getpid(), signal.SIGINT))
    try:
        graph.betweenness()
    except KeyboardInterrupt:
        print(graph.bfs().reached)
    """
    assert run_python(ENDLESS + program, backend) == str(2**20)


def test_a_signal_handler_cannot_enter_the_call_that_it_interrupts(backend):
    program = """
    signal.signal(signal.SIGUSR1, lambda *_: graph.close())
    soon(lambda: os.kill(os.getpid(), signal.SIGUSR1))
    try:
        graph.betweenness()
    except gg.Error as error:
        print(error)
    """
    assert "signal handler" in run_python(ENDLESS + program, backend)


def test_another_thread_goes_on_and_ctrl_c_stops_its_wait(backend):
    program = """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    busy()
    print(gg.from_edges([1], [2], backend="cpu").bfs(1).to_dict())
    soon(lambda: os.kill(os.getpid(), signal.SIGINT))
    try:
        graph.bfs()
    except KeyboardInterrupt:
        print("stopped", flush=True)
        os._exit(0)
    """
    assert run_python(ENDLESS + program, backend) == "{1: 0, 2: 1}\nstopped"


def test_the_interpreter_can_exit_during_a_call(backend):
    assert run_python(ENDLESS + "    busy()\n    print('done')", backend) == "done"


def test_a_fork_loses_only_the_graph_that_was_in_use():
    program = """
    idle = gg.generate("kron", 14, backend="cpu", threads=2)
    ranks = idle.pagerank()
    busy()
    if os.fork() == 0:
        signal.alarm(60)
        print(idle.pagerank().iterations == ranks.iterations, len(ranks.to_dict()))
        try:
            graph.bfs()
        except gg.ClosedError as error:
            graph.close()
            print(error, flush=True)
        os._exit(0)
    os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert run_python(ENDLESS + program, "cpu").startswith("True 16384\nanother thread was using the graph")


def test_a_fork_after_the_gpu_has_started(gpu):
    program = """
    import os, signal
    import gpugraph as gg
    graph = gg.generate("kron", 10, backend="cuda")
    result = graph.bfs()
    if os.fork() == 0:
        signal.alarm(60)
        try:
            graph.bfs()
        except gg.DeviceError as error:
            graph.close()
            print(len(result.to_dict()) == gg.generate("kron", 10).bfs().reached, error, flush=True)
        os._exit(0)
    assert os.wait()[1] == 0
    graph.bfs().verify()
    """
    output = run_python(program)
    assert output.startswith("True")
    assert "fork" in output
