-- expect: steps
function move(game)
  local old = {}
  for i = 1, 1000 do old[i] = {} end
  collectgarbage()
  while true do old[1] = {}; collectgarbage("step") end
end
