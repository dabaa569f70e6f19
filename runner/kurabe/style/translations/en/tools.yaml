shared:
  no_results: This site has no results yet. Once it has some, they can be compared here.
  load_failed: The figures could not be loaded. Check the connection and reload the page.
  stop: "."
  colon: ": "
  space: " "
  unknown: unknown
  place: Place
  tie: tie
  relative_speed: Relative speed
  basis:
    one: From the one case that they share.
    other: Geometric mean of the {count} cases that they all share.
  against: "{device} counts as 1."
  free: This workload leaves settings free, so a gap may come from the settings as well as from the device.
  tie_note: A difference under 2%, or inside the measurements' intervals, is a tie.
  fp32_note: An imported fp32 figure keeps its source's label, and may have used TF32.
  several: "{count} × {device}"
  repeats: "median of {count} runs, {low} to {high}"
  by_work: "{count} steps, so compared by the work done in the time"
  left_out: {one: 1 disturbed run left out, other: "{count} disturbed runs left out"}
  no_settings: no settings stated
  condition: "{key} {value}"
  unstated: "{keys} not stated"
  setting: {options: Options, commit: Commit}
  more: "{count} more"
  notes: Notes
  download: Download CSV
  picture: Save as picture
  currency: Currency
  rate: Exchange rate for 1 {currency}
  rate_hint: This site has no rate for it, and assumes none.
  mend: "To get an answer, correct: {fields}."
  not_a_number: Write a number such as 1,500 or 0.25.
  not_positive: Write a number above 0.
  too_large: Write a number up to {limit}.
  home_currency: USD
  about: about {amount}
  comes_to: That is {amount}.
  needs_rate: This is in another currency. State the exchange rate.
  rate_ours: "Ours is {rate} ({source}, {date})."
  your_rate: your rate
  converted: Prices in {currency} are converted at {rate} ({when}).
  converted_us: These are US prices, converted at {rate} ({when}). Shops elsewhere charge differently.
  priced: "{amount} ({source})"
  price:
    new: new, {date}
    used: used, {date}
    new-or-used: new or used, {date}
    launch: launch price, {date}
    unstated: price as of {date}
    rental: "{date}"
    system: whole machine, {date}
    own: your price
    old: old price
    beside: " (about {amount})"
    converted: "{amount} converted; {source}"
    converted_us: "US price of {amount} converted; {source}"
    needs_rate: "Our price is {amount} ({source}). State an exchange rate to use it."
    none: We have no price.
    sources: Prices from
    catalogue: the catalogue's launch prices
    caveat: {second-hand: " (second-hand figures)", model-transcribed: " (transcribed by a language model)"}
  find: "Search: 4090, H100, M4 Max…"
  found:
    some: Enter picks the first.
    many: There are more. Type more of the name.
    taken: That one is already chosen.
    none: Nothing here has that name. Try the model's number alone.
  task_field: Task
  task: {training: Training, generation: Text generation, diffusion: Image generation}
  task_in: {training: training, generation: text generation, diffusion: image generation}
  direct:
    one: "Measured {ratio} in one case ({set})"
    other: "Measured {ratio} over {count} cases ({set})"
  index: Speed index
  index_column: Speed index (estimate)
  index_note: The speed index for {task} is an estimate that joins several benchmarks, with {device} as 100. Nine further benchmarks in ten should fall inside the 90% interval.
  index_method: How the index is made
  full_ranking: See the full ranking
  fastest: The fastest cards
  estimate: Estimate
  interval: 90% interval {low}–{high}
  range: "{low}–{high}"
  range_key: lines show 90% intervals
  evidence: {measured: measured, inferred: inferred}
  evidence_note:
    measured: the estimate rests on results of this task. Its bar is filled and has a solid outline.
    inferred: it has no usable result for this task, so the estimate rests on its other results and its specifications. Its bar is empty and dashed.
  inferred:
    one: "{devices} has no usable result for this task, so its speed is inferred."
    other: "{devices} have no usable result for this task, so their speeds are inferred."
  either_way: The order could be the other way round.
  same_chip: They differ only in memory, so the index counts them as equally fast.
compare:
  title: Compare
  lead: See how many times faster one card is than another, measured where possible and estimated where not.
  keywords: comparison versus speed-up ratio baseline faster GPU CSV
  without_script: Picking devices and filters needs JavaScript. Each device's page has all its results.
  devices: Devices
  add: Add a device
  add_named: Add {device}
  add_full: "{count} can be compared at a time."
  remove: Remove {device}
  baseline: Baseline
  baseline_mark: baseline
  cases: What to compare
  set: Results from
  all: All
  empty: Add two or more devices to compare them.
  alone: Only {device} is chosen. Add another device to get a ratio.
  unknown_devices: "This site has no results for {names}."
  ignored: "These devices share no case with {filters}, so that filter is not applied."
  leads: "{device} is the fastest, at {ratios} the speed of {rival}."
  tie_top: "{devices} tie for fastest, at {ratios} the speed of {rival}."
  tie_all: "{devices} tie."
  nothing: These devices have no case in common, so there is no ratio.
  differs: What differs
  nothing_hint: Remove a device to compare the rest.
  chart: Speed against {device}
  case_total: {one: 1 case, other: "geometric mean of {count} cases"}
  any: any
  case_count: Cases
  by_workload: By workload
  by_case: Case by case
  by_case_hint: Each figure links to its run. Its speed against the baseline is in parentheses, and the fastest of a row is in bold, with any that tie.
  unshared:
    one: 1 case that only some of them have, which is not counted
    other: "{count} cases that only some of them have, which are not counted"
  not_measured: not measured
  mean: Geometric mean
  measured: This is a direct measurement.
  in_set: "In {set}: {sentence}"
  at_odds: The measurement is outside that interval. It is one benchmark, and may not be typical of {task}; the estimate weighs them all.
  by_task: Estimates by task
  by_task_hint: Times the speed of {device}, with the 90% interval.
  stands: "{device} is number {place} of these {count}."
  estimate: For {task}, {device} has about {ratio} the speed of {rival} ({interval}).
  beside: "≈{ratio} for {task} ({interval})"
  estimated: For {task}, {device} has about {ratio} the speed of {rival}.
  estimated_equal: For {task}, {device} is as fast as {rival}.
  estimated_chart: Estimated speed against {device}
  unranked: The speed index has no estimate of {devices} for {task}.
  why:
    task: No test of {task} was run alike on all of them. What was measured directly is listed below.
    doubt: The direct figure for {task}, listed below, rests on a flagged run.
    no_results: There is no direct figure, as this site has no result of {devices} itself.
    harness: There is no direct figure, as no one benchmark was run on every card here, and figures from different benchmarks cannot be divided.
    keys: There is no direct figure, as they were run under different conditions ({keys}).
  some_pairs: The pairs that do have one are listed below.
  pairs: Measured directly
  pair: "{device} against {rival}"
choose:
  title: Choose
  lead: Give a task, a budget and the memory you need, and get the devices that fit, best first.
  keywords: which GPU recommendation ranking budget price memory VRAM value per watt
  without_script: Entering a budget and your own prices needs JavaScript.
  needs: What you need
  task_name: "{workload}, {phase}"
  budget: Budget
  any: Any
  memory: Memory needed
  ranking: Ranking
  by: Rank by
  order: {speed: Speed, value: Speed per price, watt: Speed per watt}
  count: Cards in the machine
  count_one: One card
  count_up_to: Up to {count} cards
  case: Results to rank by
  case_hint: Only results measured in the same way are ranked together.
  memory_column: Memory
  price_column: Price
  price_unknown: price unknown
  memory_unknown: memory unknown
  rest: "{count} more are in the CSV file."
  gigabytes: "{size} GB"
  watts: "{power} W rated"
  best:
    speed: "{device} is the fastest that fits."
    value: "{device} gives the most speed for the money."
    watt: "{device} gives the most speed for each watt."
  best_tie:
    speed: "{devices} tie as the fastest that fit."
    value: "{devices} tie for the most speed for the money."
    watt: "{devices} tie for the most speed for each watt."
  only: "{device} is the only one known to fit."
  only_measured: Only {device} has been measured in this way. Other cards may run it too.
  peak: In half precision at batch {batch}, the job's measured peak is {peak} GiB, so it needs a card with {size} GB or more.
  roomy: Rank the cards with {size} GB or more
  margin: "{measure} is {ratio} that of {device}."
  cheapest: Of those, {device} costs least, at {price}.
  caution: "Take care: the result of {device} is flagged ({flags})."
  none: Nothing in these results is known to fit.
  undecided_count:
    one: 1 more could not be judged; see below.
    other: "{count} more could not be judged; see below."
  chart:
    speed: Measured speed
    time: Measured time
    value: Speed per price, against the last in the ranking
    watt: Speed per watt, against the last in the ranking
  power_measured: Speed per watt uses the power measured during each run.
  power_rated: Power was not measured for all of these, so speed per watt uses each device's rated power.
  undecided: Cannot be judged
  ruled_out: Ruled out
  absent: Not in these results
  absent_text: "{devices}: no result measured in this way, so we cannot say where they would stand."
  your_prices: Your prices
  by_index: Speed index (estimated)
  by_case: One measured case
  all_workloads: List the workloads that only one source has
  models: {one: results for 1 model, other: "results for {count} models"}
  count_hint: They do not pool their memory.
  hide_inferred: Hide inferred cards
  prices: Prices to go by
  list: "{list} ({count})"
  old_list: "{list}; old"
  launch_list: launch prices
  newest: each card's newest (mixed)
  find: Card that you have a price for
  find_hint: Your prices are kept only in this page's address.
  enter: Enter price
  enter_for: Enter a price for {device}
  place: At this price it is number {place} of {count}.
  at_least: "{size} GB or more"
  costs: It costs {price}.
  estimated_margin: "{measure} is about {ratio} that of {device} ({interval})."
  measure: {speed: Its speed, value: Its speed per price, watt: Its speed per watt}
  nearest: Nothing is known to fit. {device} comes nearest.
  none_measured: Of the cards measured in this way, none is known to fit. Others may.
  nearest_title: Nearest
  rent: {hour: "By the hour it rents for {price}.", month: "By the month it rents for {price}."}
  one_list: "All our prices here are of one list ({list})."
  mixed: These prices are of different kinds or dates, the oldest from {year}, so they are not like for like. Enter today's under “Your prices”.
  old: The price of {devices} is old, and may be far below today's.
  outsider: "{device} may do better, but is unranked, as its price is of another kind or date: {price}."
  outsiders: Better, if a price of another kind or date still holds
  wider: {one: "Only 1 kind of device was measured in this way. Wider rankings: ", other: "{count} kinds of device were measured in this way. Wider rankings: "}
  estimated_chart:
    speed: Estimated speed
    value: Estimated speed per price, against the first
    watt: Estimated speed per watt, against the first
  best_buys: The fastest card at each price
  best_buys_note: These are the cards that nothing cheaper beats. Take the last that you can afford.
  reason:
    price: We have no price for it. Enter yours.
    rate: Our price is in {currency}. State an exchange rate, or enter your price.
    unlisted: "Our only price is of another kind or date: {price}."
    memory: We do not know how much memory it has.
    power: We do not know its power.
    budget: "{price} is over the budget by {excess}."
    small: It has only {size} GB, which is {short} GB too little.
calculator:
  title: Buy or rent
  lead: Enter your prices, hours and electricity rate, and see how long a machine takes to pay for itself against renting.
  keywords: calculator break even break-even payback cloud rental cost electricity
  without_script: Entering your own figures needs JavaScript. The method below works on paper too.
  buy: Buy
  rent: Rent
  use: Your use
  buy_device: Device to buy
  rent_device: Device to rent
  own_device: Another (my own figures)
  others: Others
  price: Purchase price
  device_only: This is the device alone. Add the rest of the machine if you need one.
  watts: Power while working
  rated: The device's rated power. The rest of the machine adds to it.
  fee: Rental price
  period: Period
  per: {hour: per hour, month: per month}
  speed: Speed of the bought one against the rented
  speed_same: They are the same device.
  speed_unknown: We have no comparable results for this pair. Enter your own estimate.
  hours: Hours of work a month
  hours_unit: hours
  hours_hint: Around the clock is 730. Eight hours on each weekday is about 174.
  kwh: Electricity rate
  missing: "To get an answer, enter: {fields}."
  pays: Renting is cheaper for {months}, and buying after that.
  never: "Buying never pays for itself: the electricity costs more than the rent."
  at_speed: The bought one is taken to have {ratio} the speed.
  months: {one: 1 month, other: "{count} months"}
  never_short: Never
  equal_work: For equal work
  equal_work_hint: The rented device needs {hours} hours a month to do the same work.
  hour_for_hour: Hour for hour
  hour_for_hour_hint: Both run for {hours} hours a month.
  no_speed: Their speeds are not known, so this is hour for hour.
  no_rate: Electricity is not counted until you enter a rate.
  no_power: Electricity is not counted until you enter the power.
  our_prices: Prices move quickly, so enter today's before you decide.
  chart: Total spent
  chart_alt: "Total spent by month. The table below has the figures."
  month_axis: Months
  line: {buy: Buy, equal: "Rent, equal work", hourly: "Rent, hour for hour"}
  after: After
  method: How it is worked out
  formula:
    hour_for_hour: "Hour for hour: months = purchase price ÷ (hours a month × hourly rent − electricity a month)."
    equal_work: "For equal work, the rented hours are first multiplied by how many times faster the bought device is."
    month: "Electricity a month = hours × kW × rate. A monthly rental price is taken to cover 730 hours, and is shared out by the hour."
    left_out: Resale value, idle power, cooling, repairs, and the cloud's storage and transfer fees are not counted.
  example: An example from our prices
  example_answer: Running around the clock, and leaving out electricity, it pays for itself in about {equal} months for equal work, and in about {hourly} months hour for hour.
  priced: With a current price
  a_device: a device
  speed_unit: times
  speed_estimated: About {ratio} for {task} ({interval}).
  speed_unsound: The only comparable results are disturbed or doubtful. Enter your own estimate.
  subject:
    hour: This is buying {buy} for {price}, against renting {rent} by the hour for {fee}.
    month: This is buying {buy} for {price}, against renting {rent} by the month for {fee}.
  at_hours: The bought one works {hours} hours a month.
  same_work: The rented one does that work in {hours} hours.
  same_hours: If you would rent for the full {hours} hours a month, buying pays after {months}.
  at_power: It draws {watts} W, at {price} a kWh.
  at_estimate: For {task}, the bought one is estimated to have about {ratio} the speed ({interval}).
  span: Across that interval, it takes from {soonest} to {latest}.
  span_open: Across that interval, it takes {soonest} at best, and at worst never pays.
  about_months: {one: about 1 month, other: "about {count} months"}
  old_prices: This rests on an old price ({dates}), which may be far from today's.
