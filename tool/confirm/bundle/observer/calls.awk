# Joins the rows of cuda-tidy's API table with what this toolkit's CUPTI has.
#
# usage: awk -f calls.awk ROWS PARAMETER-HEADERS... ID-HEADERS...
# A row is: name, when it is logged, arity or 0, "plain", "stream" or "batch",
# and READER:ROLE or "-" for each leading parameter.

NR == FNR {
  rows[$1, ++forms[$1]] = $0
  next
}

/^typedef struct .*_params_st/ {
  struct = $3
  sub(/_params_st$/, "", struct)
  count[struct] = 0
  next
}
/^}/ { struct = "" }
struct != "" && /;/ {
  field = $NF
  gsub(/\[.*|[*;]/, "", field)
  fields[struct, ++count[struct]] = field
}

$1 ~ /^CUPTI_(RUNTIME|DRIVER)_TRACE_CBID_cu/ {
  domain = $1 ~ /^CUPTI_RUNTIME/ ? "RUNTIME" : "DRIVER"
  id = $1
  sub(/^CUPTI_[A-Z]+_TRACE_CBID_/, "", id)
  name = id
  if (domain == "RUNTIME") sub(/_v[0-9]+$/, "", name)
  plain = name
  sub(/_pt(ds|sz)$/, "", plain)
  sub(/_v[0-9]+$/, "", plain)
  head = "{CUPTI_CB_DOMAIN_" domain "_API, " $1 ", \"" name "\", Watched::"

  for (form = 1; form <= forms[plain]; form++) {
    roles = split(rows[plain, form], row, " ") - 4
    if (row[3] ? row[3] == count[id] : roles <= count[id]) {
      print head row[2] ", [](Arguments &A, const CUpti_CallbackData &Call) {"
      body()
      print "}},"
      next
    }
  }
  # What has no row, and may still order work or end memory.
  if (plain ~ /Wait|Synchronize|HostFunc|AddCallback|BatchMemOp|DeviceReset|ThreadExit|Ctx(Destroy|Re[ls])/)
    print head "Ends, [](Arguments &, const CUpti_CallbackData &) {}},"
}

function body(  i, part, size, indexed) {
  if (!roles && row[4] == "plain") return
  print "  const auto &P = *static_cast<const " id "_params *>(Call.functionParams);"
  if (row[4] != "plain") print "  A.number(\"Stream\", P." fields[id, count[id]] ");"
  if (row[4] == "batch") {
    for (i = 1; i <= roles; i++) {
      if (row[i + 4] == "number:Count") size = "P." fields[id, i]
      else if (row[i + 4] != "-") indexed = indexed "P." fields[id, i] " && "
    }
    print "  for (size_t I = 0; " indexed "A.entry(I, " size "); ++I) {"
  }
  for (i = 1; i <= roles; i++)
    if (split(row[i + 4], part, ":") == 2)
      print "  A." part[1] "(\"" part[2] "\", P." fields[id, i] (size && part[2] != "Count" ? "[I]" : "") ");"
  if (size) print "  }"
}
