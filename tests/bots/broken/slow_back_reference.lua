-- expect: steps
function move(game)
  local big = string.rep("a", 5000)
  while true do big:find("^(a*)%1b") end
end
