"""relay.py FOLDER: an ssh ProxyCommand for the test cluster. cluster.Line steers it by files."""

import os
import select
import signal
import socket
import sys
import time


def relay(folder, server):
    received = 0
    while not os.path.exists(f"{folder}/down"):
        if os.path.exists(f"{folder}/budget"):
            with open(f"{folder}/budget") as budget:
                if received > int(budget.read() or received):
                    open(f"{folder}/down", "w").close()
        for source in select.select([0, server], [], [], 0.05)[0]:
            data = os.read(0, 1 << 16) if source == 0 else server.recv(1 << 16)
            if not data:
                return
            if source == 0:
                server.sendall(data)
            else:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
                received += len(data)
                yield received


def main(folder):
    if os.path.exists(f"{folder}/down"):
        sys.exit("ssh: connect to host cluster: Network is unreachable")
    signal.signal(signal.SIGHUP, lambda *_: sys.exit())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    received = 1
    with open(f"{folder}/connection-{time.monotonic_ns():020}", "w") as record:
        try:
            with socket.create_connection(("127.0.0.1", 2222)) as server:
                server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for received in relay(folder, server):
                    pass
        except OSError:
            pass
        finally:
            record.write(str(received))


if __name__ == "__main__":
    main(sys.argv[1])
