-- expect: memory|steps
function move(game)
  local chain
  while true do chain = { chain } end
end
