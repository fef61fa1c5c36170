-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  local t = {}
  while true do local _ = t[big .. "b"] end
end
