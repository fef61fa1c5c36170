-- expect: steps
function move(game)
  local source = string.rep("a=a(a.a,{})", 5000)
  while true do load(source) end
end
