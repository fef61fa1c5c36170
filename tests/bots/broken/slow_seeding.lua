-- expect: steps
function move(game)
  while true do math.randomseed(1); math.random() end
end
