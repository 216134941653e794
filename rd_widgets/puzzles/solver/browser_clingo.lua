-- Does what browser_clingo.py asks: a request on each line, with tabs between its fields.

clingo = require("clingo")

local requests = {}

function requests.ground(control, name, facts, ...)
  local parts = { { name, {} } }
  for _, part in ipairs({ ... }) do
    local numbers = {}
    for number in part:gmatch(" (%d+)") do
      table.insert(numbers, clingo.Number(math.tointeger(number)))
    end
    table.insert(parts, { part:match("%S+"), numbers })
  end
  control:add(name, {}, facts)
  control:ground(parts)
end

function requests.assign(control, atom)
  control:assign_external(clingo.parse_term(atom), true)
end

function requests.release(control, atom)
  control:release_external(clingo.parse_term(atom))
end

function requests.solve(control, conflicts, bound, ...)
  local assumptions, found = {}, nil
  for _, atom in ipairs({ ... }) do
    table.insert(assumptions, { clingo.parse_term(atom), true })
  end
  control.configuration.solve.solve_limit = conflicts
  if bound ~= "" then
    control.configuration.solve.opt_mode = bound
  end
  local function keep(model)
    found = { "model", string.format("%d", model.cost[1] or 0) }
    for _, atom in ipairs(model:symbols({ shown = true })) do
      table.insert(found, tostring(atom))
    end
  end
  local result = control:solve({ assumptions = assumptions, on_model = keep })
  return found and table.concat(found, "\t") or result.unknown and "unknown" or "none"
end

function main(control)
  for line in io.lines() do
    if line == "end" then
      return
    end
    local fields = {}
    for field in (line .. "\t"):gmatch("(.-)\t") do
      table.insert(fields, field)
    end
    print(requests[fields[1]](control, table.unpack(fields, 2)) or "done")
  end
end
