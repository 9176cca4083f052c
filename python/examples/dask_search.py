"""Spreads a search over a Dask cluster, and merges the shards.

    python dask_search.py SEED SOUPS [SCHEDULER]

With no address of a scheduler it starts two workers here. Each worker needs the package.
"""

import sys

from distributed import Client

import lifeboard as lb


def spread(client: Client, seed: str, soups: int, shards: int) -> lb.SearchResult:
    """Many more shards than workers keep them all busy, and lose little if one fails."""
    futures = [client.submit(lb.search, seed, soups, shard=(index + 1, shards)) for index in range(shards)]
    return lb.merge(client.gather(futures))


if __name__ == "__main__":
    seed, soups, *scheduler = sys.argv[1:]
    with Client(*scheduler) if scheduler else Client(n_workers=2, dashboard_address=None) as client:
        result = spread(client, seed, int(soups), shards=16)
    result.save("search.ron")
    for entry in result.objects[:5]:
        print(entry.count, entry.name)
