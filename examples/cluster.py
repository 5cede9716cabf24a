"""Count rulers on a Dask cluster. For a real one, pass `Client("tcp://scheduler:8786")` instead."""

from distributed import Client, LocalCluster

import minruler


def search(client: Client) -> None:
    outcome = minruler.solve(range(1, 60), count=True, client=client)
    print(outcome.status, outcome.count)


if __name__ == "__main__":
    # By default the dashboard would listen on all interfaces.
    cluster = LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0")  # type: ignore[no-untyped-call]
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        search(client)
