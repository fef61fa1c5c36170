-- expect: error
function move(game)
  error("not enough memory", 0)
end
