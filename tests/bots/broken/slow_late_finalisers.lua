-- expect: steps
function move(game)
  local meta, old = { __gc = type }, {}
  for i = 1, 20000 do old[i] = {} end
  local i = 0
  while true do i = i % 20000 + 1; setmetatable(old[i], meta); collectgarbage("step") end
end
