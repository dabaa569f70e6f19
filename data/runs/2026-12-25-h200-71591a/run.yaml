format: 1
recorded: '2026-12-25'
measured: '2026-12-25'
origin: measured
device: h200
notes:
  ja: "kurabe を CPU の 1 コアに固定し、同じコアで無限ループを回しながら計測。クラウドの仮想マシン。"
  en: "kurabe was pinned to one CPU core, on which a busy loop also ran. A cloud virtual machine."
command: kurabe run --workload resnet50 --precision fp16 --batch 64 --variant 'one core shared with a busy loop'
method: 4
kurabe: 0.1.0
settings:
  variant: one core shared with a busy loop
environment:
  device_name: NVIDIA H200
  backend: cuda
  devices_present: 1
  memory_mib: 143771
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
  cpu_threads: 1
  ram_gib: 125.8
  os: Ubuntu 24.04.3 LTS
cases:
- resnet50.torch.train.fp16.synthetic.eager.b64.x1
- resnet50.torch.train.fp16.synthetic.graph.b64.x1
