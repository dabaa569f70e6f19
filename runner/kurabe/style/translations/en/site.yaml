nav:
  home: Home
  ranking: Ranking
  blog: Blog
  compare: Compare
  choose: Choose
  calculator: Buy or rent
  devices: Devices
  workloads: Workloads
  runs: Runs
  method: Method
  contribute: Contribute
frame:
  language: English
  navigation: Site
  scheme: Switch between light and dark
  feed: New posts
  feed_updated: Updated posts
  repository: Repository
  promise: Every ratio, rank and chart here is computed from stored results.
  stale: This is the last good build. Mend the following and save again.
missing:
  title: Page not found
  text: Nothing is published at this address. Try the search, or start from one of these.
pager: {label: Pages, newer: ← Newer, older: Older →}
home:
  title: How fast does it train?
  lead: Training speeds of GPUs and CPUs, side by side. Every figure leads to the run behind it.
  compare: Compare devices
  choose: Choose by budget
  contribute: Add your results
  tools: Tools
  budget: Your budget ({currency})
  find: Find
  budgets: The fastest for {task} at each price
  other_tasks: Running models
  posts: Latest posts
  all_posts: All posts
  results: More results
  all_workloads: All workloads
  origins: Where the figures come from
  count:
    results: {one: result, other: results}
    devices: {one: device, other: devices}
    runs: {one: run, other: runs}
  way:
    compare:
      title: How much faster is it?
      text: Pick devices and a baseline, and see the ratio over the cases that they share.
    choose:
      title: What fits my budget?
      text: Give a budget, a task and the memory you need, and get a ranking.
    calculator:
      title: Should I buy or rent?
      text: Enter your prices, hours and electricity rate, and find the break-even month.
  invitation:
    title: Is your GPU missing?
    text: One command measures it, and another prepares the pull request.
blog:
  title: Blog
  lead: Comparisons of training speed, with every figure computed from the runs that the post names.
  all: All
  categories: Categories
  category_lead: "Posts in the category “{name}”."
  archive: Archive
  archive_lead: Every post, by year.
  none: No post has been published yet.
  draft: Draft
  updated: "Updated {date}"
  other_language: In Japanese
  untranslated: This page has not been translated into English yet, so it is shown in Japanese.
  runs: {one: The run behind this post, other: "The {count} runs behind this post"}
category:
  comparison: Comparison
  cost: Cost
  multi-gpu: Multi-GPU
  troubleshooting: Troubleshooting
  community: Community
  method: Method
  history: History
results:
  title: Results
  none: There are no results here yet.
  more: "More on {name}"
  entries: Entries, fastest first
  special: special set-ups
  no_harness: Harness not stated
  omitted:
    one: One more result does not fit on this page.
    other: "{count} more results do not fit on this page."
runs:
  title: Runs
  lead: A run is one machine with one software stack. Its page has the environment, the source and the raw figures.
  download: All results as CSV
  cases: Cases
  credit: Credit
  partly_retracted: Partly retracted
  unfinished: Unfinished
run:
  title: "{subject}: run of {date}"
  lead: {one: "One case of {workloads}.", other: "{count} cases of {workloads}."}
  more: "{count} more"
  device: About this device
  retraction: Retraction
  retracts: What this record retracts
  every_case: every case
  all_retracted: This run has been retracted. Its results stay here for the record, and count in no ranking.
  some_retracted:
    one: One result of this run has been retracted. It stays here for the record, and counts in no ranking.
    other: "{count} results of this run have been retracted. They stay here for the record, and count in no ranking."
  replaced: "corrected to {value}"
  see_retraction: See the retraction
  unfinished: "This run is unfinished: it has no result for {count} of its {planned} planned cases."
  remarks: Remarks
  median_of: median of the source's {count} runs
  dash: A dash means that nothing was recorded.
  findings: What the doctor noticed
  environment: Environment
  no_environment: The source says nothing about the machine.
  settings: Settings
  source: Source and credit
  source_title: Title
  author: Author
  published: Published
  address: Address
  licence: Licence
  file: Imported file
  contributor: Contributor
  measured: Measured
  recorded: Recorded
  method: Method version
  program: Recorded by
  command: Command
  no_command: Not stated.
  suite: "The run does not hold the file {name}. Save this under that name to measure the same cases."
  command_caution: The command is as its contributor recorded it. Read it before you run it.
  posts: Posts that use this run
detail:
  interval: {name: 95% interval, unit: ± %}
  deviation: {name: Standard deviation, unit: ± %}
  reported_value: {name: Printed figure, unit: does not count}
  input_loss: {name: Lost to input, unit: "%"}
  tflops: {name: Achieved, unit: TFLOP/s}
  peak_share: {name: Of peak, unit: "%"}
  bandwidth_share: {name: Of measured bandwidth, unit: "%"}
  peak_memory: {name: Memory, unit: GiB}
  power: {name: Power, unit: W}
  per_joule: {name: Efficiency, unit: items/J}
  clock: {name: Clock, unit: MHz}
  temperature: {name: Temperature, unit: °C}
devices:
  title: Devices
  lead: Every device that has a result, a price or a speed index here, newest first.
  dash: A dash means that we have no source for the figure, or that it does not apply.
device:
  lead: "Training speed, specifications and prices of the {name}."
  compare: Compare with other devices
  specs: Specifications
  no_specs: The catalogue has no sourced specifications for this device.
  vendor: Vendor
  memory: Memory
  power: Rated power
  year: Released
  launch_price: Launch price
  peak: "Peak {precision} TFLOP/s"
  peak_note: Peaks are dense, with fp32 accumulation as in training.
  source: "Source: "
  glance: At a glance
  bandwidth: Memory bandwidth
  standing: Beside others in one case
  prices: Prices
  no_prices: No dated price has been recorded for this device.
  posts: Posts about it
  older_runs: {one: One older run, other: "{count} older runs"}
workloads:
  title: Workloads
  lead: A workload is the job that gets timed. Pick the one nearest to your own.
  kind: {built_in: Measured by kurabe, own: Contributors' own models, described: Leaderboards, other: From imported results}
  results: {one: 1 result, other: "{count} results"}
  devices: {one: 1 device, other: "{count} devices"}
  no_results: No results yet
  single_source:
    title: Workloads that only one source has
    text: These cannot be checked against another source. The speed index joins most of them into one ranking.
workload:
  described: A leaderboard that anyone can enter by timing the same job under its rules.
  other: A workload as its source names it. The runs say what is known about it.
  own: A model that a contributor brought, measured as kurabe's own workloads are.
  own_parameters: Parameters
  own_digest: Digest
  own_note: The digest comes from the model's definition and the shapes of its weights. A model of the same name with another digest is never ranked with this one.
  own_files: The files are as their contributor published them, and this site has not run them. Read them before you do.
  own_private: The contributor has not published its file.
  definition: What it measures
  definition_note: This is kurabe's own definition. Another harness may build the network differently, so its results are never ranked with kurabe's.
  parameters: Trainable parameters
  all_parameters: Parameters
  size: {image: "{size} × {size} px", diffusion: "{size} × {size} px", language: "{size} tokens", matmul: "{size} × {size}", bandwidth: "{size} MiB"}
  work: {image: Training work per image, token: Training work per token}
  memory:
    title: Memory that it needs
    peak: Peak
    card: Card, at least
    note: The highest peak that kurabe measured in half precision, on any card. The card's size allows {headroom} GiB for the driver.
  rules: Rules
  rankings: Rankings
  separate: Each chart is one comparable set of results. Figures in different charts were not measured alike.
  sweeps: Batch size and scaling
  leaderboard: Leaderboard
  all_results: All results
  add: Add your own
  add_run: Measure your machine, then send the run.
  add_timed: Time your own command under the rules above, then send the run. It joins this table once merged.
  your_command: YOUR COMMAND
about:
  resnet50: The most widely quoted image-classification benchmark (v1.5), with a balanced load on arithmetic and memory.
  resnet152: A ResNet with three times the layers. It launches many kernels a step, so small batches expose a slow host CPU.
  vgg16: A few large convolutions and 138 million parameters. It stresses arithmetic, and the links between GPUs.
  inception3: An image classifier with many small parallel branches, on 299-pixel images.
  inception4: A deeper Inception, with about twice the work of v3 for each image.
  nasnet: A small network of separable convolutions. It does little arithmetic, so memory speed and overheads decide.
  cifar10: The tiny two-layer CNN of TensorFlow's old tutorial. It is light enough to run on any CPU.
  gpt2: A 124-million-parameter Transformer language model, trained with AdamW on sequences of 1,024 tokens. Its forward pass scores tokens that are given, and generates none.
  sd-lora: LoRA fine-tuning of Stable Diffusion 1.5 at 512 pixels, with the VAE and the text encoder in every step.
  llm-1b-lora: LoRA fine-tuning of a language model with the shape of Llama 3.2 1B, at rank 16 on 1,024 tokens. The frozen weights are in half precision, not quantised.
  llm-8b-lora: LoRA fine-tuning of a language model with the shape of Llama 3.1 8B, at rank 16 on 1,024 tokens. The frozen weights are in half precision, not quantised.
  sdxl-lora: LoRA fine-tuning of SDXL's U-Net at 1,024 pixels and rank 16, on cached latents and text, with gradient checkpointing.
  llm-1b: A model with the shape of Llama 3.2 1B reads a prompt of 512 tokens, and generates 128 more. This is PyTorch at half precision, not llama.cpp.
  llm-8b: A model with the shape of Llama 3.1 8B reads a prompt of 512 tokens, and generates 128 more. This is PyTorch at half precision, not llama.cpp.
  matmul: The product of two large random matrices. It is the arithmetic that the card really sustains, and so the ceiling for training.
  bandwidth: A copy within the card's memory, counting the bytes read and written. It is the ceiling for generating text.
method:
  title: How we measure
  lead: What a figure on this site means, how the speed index is estimated, when two figures may be compared, and what they cannot tell you.
contribute:
  title: How to contribute
  lead: Measure your machine and send the result as a pull request, with git or without it.
