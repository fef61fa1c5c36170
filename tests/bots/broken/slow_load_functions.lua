-- expect: steps
function move(game)
  local source = string.rep("f=function()end ", 2000)
  while true do load(source) end
end
