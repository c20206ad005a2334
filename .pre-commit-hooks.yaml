- id: cuda-tidy
  name: cuda-tidy
  description: Finds misuse of CUDA's memory copies.
  entry: integrations/launch --quiet
  language: script
  files: &sources '(?i)\.(cuh?|hcu|hip|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|txx|cuf|f|for|f77|f90|f95|f03|f08)$'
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
