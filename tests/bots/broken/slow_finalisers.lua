-- expect: steps
function move(game)
  local meta = { __gc = type }
  while true do setmetatable({}, meta) end
end
