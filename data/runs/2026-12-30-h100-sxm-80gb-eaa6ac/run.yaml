format: 1
recorded: '2026-12-30'
measured: '2026-12-30'
started: '2026-12-30T19:55:16Z'
origin: measured
device: h100-sxm-80gb
command: kurabe run large
method: 4
kurabe: 0.1.0
environment:
  device_name: NVIDIA H100 80GB HBM3
  backend: cuda
  devices_present: 1
  memory_mib: 81559
  power_limit_w: 700.0
  driver: 580.178.04
  links: PCIe 5.0 x16 to the host
  frameworks:
    torch:
      version: 2.11.0+cu130
      cuda: '13.0'
      cudnn: 9.19.0
  libraries:
    torchvision: 0.26.0
    timm: 1.0.29
    triton: 3.6.0
    diffusers: 0.43.0
    transformers: 5.17.0
    peft: 0.21.0
  python: 3.12.3
  cpu: Intel(R) Xeon(R) Processor
  cpu_threads: 16
  ram_gib: 125.8
  os: Ubuntu 24.04.3 LTS
cases:
- matmul.torch.matmul.bf16.synthetic.eager.b1.x1
- bandwidth.torch.copy.bf16.synthetic.eager.b1.x1
- llm-1b-lora.torch.train.bf16.synthetic.eager.b4.x1
- llm-1b-lora.torch.train.bf16.synthetic.graph.b4.x1
- llm-1b-lora.torch.train.bf16.synthetic.compiled.b4.x1
- llm-8b-lora.torch.train.bf16.synthetic.eager.b1.x1
- llm-8b-lora.torch.train.bf16.synthetic.graph.b1.x1
- llm-8b-lora.torch.train.bf16.synthetic.compiled.b1.x1
- llm-8b.torch.prompt.bf16.synthetic.eager.b1.x1
- llm-8b.torch.prompt.bf16.synthetic.graph.b1.x1
- llm-8b.torch.prompt.bf16.synthetic.compiled.b1.x1
- llm-8b.torch.generate.bf16.synthetic.eager.b1.x1
- llm-8b.torch.generate.bf16.synthetic.graph.b1.x1
- llm-8b.torch.generate.bf16.synthetic.compiled.b1.x1
- sdxl-lora.torch.train.bf16.synthetic.eager.b4.x1
- sdxl-lora.torch.train.bf16.synthetic.graph.b4.x1
