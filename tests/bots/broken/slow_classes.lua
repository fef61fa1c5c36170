-- expect: steps
function move(game)
  local text = string.rep("a", 10000)
  while true do text:find("^%w*%d") end
end
