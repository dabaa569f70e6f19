format: 1
recorded: '2026-12-31'
measured: '2026-12-31'
started: '2026-12-31T02:55:19Z'
origin: measured
device: h100-sxm-80gb
command: kurabe run standard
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
- resnet50.torch.train.fp16.synthetic.eager.b64.x1
- resnet50.torch.train.fp16.synthetic.graph.b64.x1
- resnet50.torch.train.bf16.synthetic.eager.b64.x1
- resnet50.torch.train.bf16.synthetic.graph.b64.x1
- resnet50.torch.train.tf32.synthetic.eager.b32.x1
- resnet50.torch.train.tf32.synthetic.graph.b32.x1
- resnet50.torch.train.fp32.synthetic.eager.b32.x1
- resnet50.torch.train.fp32.synthetic.graph.b32.x1
- inception3.torch.train.fp16.synthetic.eager.b64.x1
- inception3.torch.train.fp16.synthetic.graph.b64.x1
- nasnet.torch.train.fp16.synthetic.eager.b64.x1
- nasnet.torch.train.fp16.synthetic.graph.b64.x1
- resnet152.torch.train.fp16.synthetic.eager.b32.x1
- resnet152.torch.train.fp16.synthetic.graph.b32.x1
- vgg16.torch.train.fp16.synthetic.eager.b32.x1
- vgg16.torch.train.fp16.synthetic.graph.b32.x1
- inception4.torch.train.fp16.synthetic.eager.b32.x1
- inception4.torch.train.fp16.synthetic.graph.b32.x1
- cifar10.torch.train.fp16.synthetic.eager.b512.x1
- cifar10.torch.train.fp16.synthetic.graph.b512.x1
- gpt2.torch.train.fp16.synthetic.eager.b2.x1
- gpt2.torch.train.fp16.synthetic.graph.b2.x1
- sd-lora.torch.train.fp16.synthetic.eager.b1.x1
- sd-lora.torch.train.fp16.synthetic.graph.b1.x1
- resnet50.torch.infer.fp16.synthetic.eager.b64.x1
- resnet50.torch.infer.fp16.synthetic.graph.b64.x1
- gpt2.torch.infer.fp16.synthetic.eager.b2.x1
- gpt2.torch.infer.fp16.synthetic.graph.b2.x1
- llm-1b-lora.torch.train.bf16.synthetic.eager.b1.x1
- llm-1b-lora.torch.train.bf16.synthetic.graph.b1.x1
- sdxl-lora.torch.train.bf16.synthetic.eager.b1.x1
- sdxl-lora.torch.train.bf16.synthetic.graph.b1.x1
- llm-1b.torch.prompt.bf16.synthetic.eager.b1.x1
- llm-1b.torch.prompt.bf16.synthetic.graph.b1.x1
- llm-1b.torch.generate.bf16.synthetic.eager.b1.x1
- llm-1b.torch.generate.bf16.synthetic.graph.b1.x1
- matmul.torch.matmul.bf16.synthetic.eager.b1.x1
- bandwidth.torch.copy.bf16.synthetic.eager.b1.x1
