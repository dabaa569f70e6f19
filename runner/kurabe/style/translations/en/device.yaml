# Between two sentences.
gap: " "
stands: "For {task}, the {name} ranks {place} of {total}, with an estimated speed index of {index} where the {reference} is 100."
stands_reference: "For {task}, the {name} ranks {place} of {total}. It is the reference, with a speed index of 100."
close: "Close to it in speed: {names}."
none_close: No other card is close to it in speed.
unranked: This device has no speed index.
left_out: It is left out of the ranking for {task}.
job: "{workload} {phase} at batch {batch} ({peak} GiB)"
holds: "By our measured peaks in half precision, and with {headroom} GiB kept for the driver, its {memory} GB holds {job}, but not {too_large}."
holds_all: "Its {memory} GB holds every job whose peak we have measured, up to {job}."
holds_none: "Its {memory} GB holds none of the jobs whose peaks we have measured."
larger_sizes: That is its smallest size, and it is sold with up to {memory} GB.
buy: "Its latest price is {price} ({kind})."
rent: "It rents from {price} ({kind})."
no_purchase: We have no purchase price.
no_rental: We have no rental price.
sure:
  measured:
    one: The index rests on one set of results for {task}, which nothing else checks directly.
    other: The index rests on {count} sets of results for {task}.
  inferred:
    one: It has no {task} result that the index can use, so the index is inferred from its specifications and one set for another task.
    other: It has no {task} result that the index can use, so the index is inferred from its specifications and {count} sets for other tasks.
  unspecified:
    one: It has no {task} result that the index can use, so the index is inferred from one set for another task.
    other: It has no {task} result that the index can use, so the index is inferred from {count} sets for other tasks.
disagree: The highest puts it {percent} above the lowest.
interval: Nine further benchmarks in ten should put it between {low} and {high}.
twin: It differs from the {name} only in memory, and shares its results.
evidence: What it rests on
other_tasks: Sets for other tasks
set: Set and source
set_ratio: Against the {reference}
set_index: By this set alone
set_note: A set is one source's results for one task. Its ratio is its own, with a dash where it lacks the reference card. "By this set alone" lays the set on the index's scale by all of its cards.
discounted: outlier, not counted
cases: {one: 1 case, other: "{count} cases"}
run: run {number}
against: Times as fast as the {name}
direct: Direct result
estimate: Estimate (90% interval)
direct_note: A direct result is of cases that both cards ran alike, in one harness. A dash means that they share none, so the estimate is all there is.
reference: · the reference
place: Place {place} of {total} in the ranking
more_rentals: More rental prices
history: Machines over time
memory:
  title: What fits in memory
  largest: Largest that fits
  too_large: Does not fit
  note: Peaks that kurabe measured in half precision, on any card, against {memory} GB less {headroom} GiB for the driver. Only the batches that were measured are listed.
