format: 1
recorded: '2026-12-25'
measured: '2026-12-25'
origin: measured
device: h200
notes:
  ja: "最初のケースでわざとメモリ不足を起こし、その後のケースの値が変わらないかを調べた。コンパイラのキャッシュを事前に作ってあるため、準備時間は初回より短い。クラウドの仮想マシン。"
  en: "The first case runs out of memory on purpose, to see whether that changes the cases after it. The compiler's cache was filled beforehand, so set-up was shorter than it would be the first time. A cloud virtual machine."
command: kurabe run after-out-of-memory.yaml
method: 4
kurabe: 0.1.0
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
  cpu_threads: 16
  ram_gib: 125.8
  os: Ubuntu 24.04.3 LTS
cases:
- vgg16.torch.train.fp16.synthetic.eager.b16384.x1
- resnet50.torch.train.fp16.synthetic.graph.b64.x1
- resnet50.torch.train.fp16.synthetic.compiled.b64.x1
