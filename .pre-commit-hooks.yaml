- id: cuda-tidy
  name: cuda-tidy
  description: Finds misuse of CUDA's memory copies.
  entry: integrations/launch --quiet
  language: script
  files: &sources '(?i)\.(cu|cuh|hcu|hip|cuf|f90|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tpp)$'
  # It runs in parallel itself, and follows values between the files of one run.
  require_serial: true
  # A run that passes is silent, unless something was not checked.
  verbose: true

- id: cuda-tidy-fix
  name: cuda-tidy --fix
  description: Finds and fixes misuse of CUDA's memory copies.
  entry: integrations/launch --quiet --fix
  language: script
  files: *sources
  require_serial: true
  verbose: true
