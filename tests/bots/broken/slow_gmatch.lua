-- expect: steps
function move(game)
  local text = string.rep("a", 10000)
  while true do for _ in text:gmatch("()()()()()()()()") do end end
end
