"""The scenario that every SDK runs. It prints client/test/scenario.txt."""

import os
from collections.abc import Callable
from pathlib import Path

from eigendex import Change, Client, EigendexError, Item, Tls


def connect(key: str) -> Client:
    return Client(os.environ["SECURE_SERVER"], api_key=key, tls=Tls("ca.crt", "me.crt", "me.key"))


def refused(what: str, call: Callable[[], object]) -> None:
    try:
        call()
    except EigendexError as error:
        print(f"{what}: {error.reason}")


with (
    connect(os.environ["EIGENDEX_API_KEY"]) as client,
    connect(os.environ["READ_KEY"]) as reader,
    connect("not-a-key-of-this-server") as stranger,
):
    toys = client.gallery("scenario")
    refused("wrong key", stranger.galleries)
    refused("before creating", toys.status)
    toys.create(features="pixels", frame=(32, 32))
    refused("creating twice", toys.create)
    refused("with a key that only reads", reader.gallery("scenario").drop)

    items = [Item(file, file.parent.name) for file in Path("photos").glob("*/*")]
    report = toys.enroll_all([*items, Item("ca.crt"), Item("missing.png")])
    reasons = [error.reason for _, error in report.failures]
    print(f"enrolled {report.added}, failed {len(reasons)}:", *reasons)
    again = toys.enroll(Path("photos/boat/boat-000.png").read_bytes(), "boat")
    print("enrolling again:", Change.Name(again.change))

    toys.reindex(components=20).wait()
    now = toys.status()
    print(f"reindexed: {now.images} images, {now.labels} labels, {now.components} components")

    matches = toys.search("photo.jpg", top=3, by="label").matches
    print(f"search: {matches[0].label}, among {len({match.label for match in matches})} labels")
    outcomes = toys.search_many(["photo.jpg", b"text"])
    print(
        "search many:",
        *(o.reason if isinstance(o, EigendexError) else o.matches[0].label for o in outcomes),
    )
    print(f"listed {len([*toys.entries()])}, of which {len([*toys.entries('car')])} of one label")
    print(f"relabelled {toys.relabel('boat', '<b>café</b>')} as {toys.get(matches[0].id).label}")
    print("deleted", toys.delete_label("car"))

    toys.backup("scenario.backup")
    toys.drop()
    restored = toys.restore("scenario.backup")
    print(f"restored {restored.images}, with {len(toys.check().problems)} problems")
    toys.drop()
    refused("after dropping", toys.status)
