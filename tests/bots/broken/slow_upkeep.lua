-- expect: steps
function move(game)
  local kept = {}
  for i = 1, 20000 do kept[i] = {} end
  collectgarbage("generational", 1, 1)
  while true do kept[1] = ("x"):rep(300000) end
end
