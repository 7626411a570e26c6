"""Calls on a real server, beyond those of the scenario."""

import asyncio
import os
import pickle
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import eigendex
from eigendex import AsyncClient, AsyncGallery, EigendexError, Gallery, Item, SearchResult


def noise(count: int) -> Iterator[Item]:
    random = np.random.default_rng(1)
    return (
        Item(random.integers(256, size=(16, 16), dtype=np.uint8), id=f"{i:05}")
        for i in range(count)
    )


def test_both_forms_have_every_call() -> None:
    assert {n for n in dir(Gallery) if n[0] != "_"} == {n for n in dir(AsyncGallery) if n[0] != "_"}


def test_more_than_a_window_and_a_page(empty: Gallery) -> None:
    heard: list[str | None] = []
    report = empty.enroll_all(noise(9000), lambda item, _: heard.append(item.id))
    assert report == eigendex.Report(added=9000)
    assert heard == [entry.id for entry in empty.entries()] == [f"{i:05}" for i in range(9000)]


def test_the_report_says_what_became_of_labels(empty: Gallery) -> None:
    pictures = [item.picture for item in noise(5)]
    as_zoe = [Item(picture, "Zoe\u0308 ") for picture in pictures]
    empty.enroll_all(Item(picture) for picture in pictures)
    assert empty.enroll_all(as_zoe) == eigendex.Report(replaced=5, labels_taken=5)
    assert empty.relabel("Zo\u00eb", "anne") == 5
    assert empty.enroll_all(as_zoe) == eigendex.Report(unchanged=5, relabels_kept=5)
    assert [entry.label for entry in empty.entries()] == ["anne"] * 5


def test_a_bad_item_fails_alone(empty: Gallery) -> None:
    number: Any = 7
    items = [Item("photo.jpg", number), *noise(1), Item("photo.jpg", "\udce9"), Item(b"text")]
    report = empty.enroll_all(items)
    assert report.added == 1
    assert [item for item, _ in report.failures] == [items[0], items[2], items[3]]


def test_the_callers_own_error_comes_through(empty: Gallery) -> None:
    with pytest.raises(ZeroDivisionError):
        empty.enroll_all(noise(5), lambda *_: 1 / 0)


def test_bulk_enrollment_needs_a_gallery(client: eigendex.Client) -> None:
    with pytest.raises(eigendex.NotFoundError) as caught:
        client.gallery("absent").enroll_all(noise(100_000))
    assert pickle.loads(pickle.dumps(caught.value)).reason == "GALLERY_NOT_FOUND"


def test_a_refused_upload_names_its_cause(
    empty: Gallery, client: eigendex.Client, tmp_path: Path
) -> None:
    empty.enroll_all(noise(2000))
    empty.backup(tmp_path / "backup")
    for _ in range(20):
        with pytest.raises(eigendex.AlreadyExistsError):
            empty.restore(tmp_path / "backup")
        with pytest.raises(eigendex.NotFoundError):
            client.gallery("absent").enroll_all(noise(100_000))


def test_entries(empty: Gallery) -> None:
    empty.enroll("photo.jpg", "boat", id="a", pose=0, metadata={"shelf": "1"})
    empty.enroll("bracket.jpg", "boat", id="b")
    assert empty.get("a").HasField("pose")
    assert [m.id for m in empty.search_by_id("b", where={"shelf": "1"}).matches] == ["a"]
    assert [type(o) for o in empty.search_many_by_id(["a", "c"])] == [
        SearchResult,
        eigendex.NotFoundError,
    ]
    assert [type(o) for o in empty.search_many(["missing", empty.master("a")])] == [
        eigendex.InvalidArgumentError,
        SearchResult,
    ]
    assert not empty.relabel_entry("a", None).HasField("label")
    assert empty.delete("a", "c") == ["a"]
    assert empty.purge().wait() == empty.status().generation


def test_the_eigenspace(toys: Gallery) -> None:
    assert len(toys.eigenimages(3).eigenimages) == 3
    first = next(iter(toys.entries())).id
    assert toys.project_by_id(first) == toys.project(toys.master(first))
    assert toys.reconstruct_by_id(first, [2]) == toys.reconstruct(toys.master(first), [2])
    few, many = toys.reconstruct("photo.jpg", [1, 8]).steps
    assert many.error < few.error
    assert toys.verify("photo.jpg", "boat").distance < toys.verify("photo.jpg", "mug").distance


def test_a_rate_for_one_request(toys: Gallery) -> None:
    chance = toys.search("photo.jpg").matches[0].stranger_chance
    for rate, is_match in ((chance / 2, False), ((1 + chance) / 2, True)):
        verified = toys.verify("photo.jpg", "boat", false_accept=rate)
        assert (verified.verdict == eigendex.Verdict.VERDICT_MATCH) == is_match
        assert verified.stranger_chance == chance
        assert toys.search("photo.jpg", false_accept=rate).verdict == verified.verdict
    with pytest.raises(eigendex.InvalidArgumentError, match="between 0 and 1"):
        toys.verify("photo.jpg", "boat", false_accept=0)


def test_every_subject_has_a_box_that_can_be_given_back(client: eigendex.Client) -> None:
    parts = client.gallery("table")
    parts.create(crop="object")
    parts.enroll("bracket.jpg", "bracket")
    table = np.zeros((100, 200), dtype=np.uint8)
    assert not parts.search(table, all=True).subjects
    table[20:50, 20:60] = table[30:80, 110:170] = 200
    subjects = parts.search(table, all=True).subjects
    assert [subject.box for subject in subjects] == [
        eigendex.Box(x=110, y=30, width=60, height=50),
        eigendex.Box(x=20, y=20, width=40, height=30),
    ]
    assert parts.search(eigendex.image(table, box=subjects[1].box)).box == subjects[1].box
    parts.drop()


def test_a_doubled_label_conflicts(empty: Gallery) -> None:
    empty.enroll_all(Item(file, file.parent.name) for file in Path("photos").glob("*/*0.png"))
    empty.enroll_all(Item(file, "ship") for file in Path("photos/boat").glob("*0.png"))
    empty.learn().wait()
    worst = empty.status().conflicts[0]
    assert {worst.label, worst.other} == {"boat", "ship"}


def test_settings(empty: Gallery) -> None:
    empty.enroll_all(noise(20))
    empty.reindex(method="vklt", components=(2, 3)).wait()
    assert empty.status().components == 6
    empty.reindex(components=0.5).wait()
    assert empty.status().settings.components.variance == 0.5
    with pytest.raises(eigendex.InvalidArgumentError, match="pixels"):
        empty.reindex(features="pixel")  # type: ignore[arg-type]


def test_a_failed_backup_keeps_the_old_file(client: eigendex.Client, tmp_path: Path) -> None:
    file = tmp_path / "backup"
    file.write_text("old")
    with pytest.raises(eigendex.NotFoundError):
        client.gallery("absent").backup(file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(EigendexError) as caught:
        client.gallery("absent").restore(file)
    assert caught.value.reason == "DAMAGED_BACKUP"


def test_blocking_inside_an_event_loop(toys: Gallery) -> None:
    async def as_in_a_notebook() -> int:
        return len(list(toys.entries()))

    assert asyncio.run(as_in_a_notebook()) == toys.status().images


def test_asyncio(empty: Gallery, tmp_path: Path) -> None:
    async def arriving() -> AsyncIterator[Item]:
        for item in (*noise(50), Item("missing.png"), Item("photo.jpg", "boat")):
            yield item

    async def main() -> None:
        async with AsyncClient(os.environ["PLAIN_SERVER"]) as client:
            gallery = client.gallery(empty.name)
            report = await gallery.enroll_all(arriving())
            assert (report.added, len(report.failures)) == (51, 1)
            stages: list[int] = []
            await (await gallery.reindex()).wait(lambda progress: stages.append(progress.stage))
            assert stages[-1] == eigendex.Stage.STAGE_DONE
            results = await asyncio.gather(*(gallery.search("photo.jpg") for _ in range(20)))
            assert results == [empty.search("photo.jpg")] * 20
            await gallery.backup(tmp_path / "backup")
            assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
            with pytest.raises(eigendex.AlreadyExistsError):
                await gallery.restore(tmp_path / "backup")
            await gallery.restore(tmp_path / "backup", replace=True)
            assert len([entry async for entry in gallery.entries()]) == 51
            with pytest.raises(eigendex.NotFoundError):
                await client.gallery("absent").enroll_all(noise(100_000))

    asyncio.run(main())
