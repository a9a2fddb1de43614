package ahc020

import (
	"math"

	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
)

// offersPerHome is how many of its nearest stations may take over a home.
const offersPerHome = 12

// survey holds what is worked out once. A station's reach is the number of its nearest
// homes that it serves.
type survey struct {
	*Input
	paths *graph.AllPairs[int]
	// homesOf lists each station's homes, the nearest first, and radii the radius for each reach.
	homesOf, radii [][]int16
	offers         [][]offer
}

// offer is a station with the reach and the power at which it serves a home.
type offer struct {
	station, reach int16
	power          int32
}

func newSurvey(p *Input) *survey {
	s := &survey{Input: p, paths: graph.NewAllPairs(p.cables), offers: make([][]offer, len(p.homes))}
	var byRadius container.Heap[int32, int16]
	for station, at := range p.stations {
		for home, place := range p.homes {
			if squared := at.squaredTo(place); squared <= maxRadius*maxRadius {
				byRadius.Push(int32(math.Ceil(math.Sqrt(float64(squared)))), int16(home))
			}
		}
		homes, radii := []int16{}, []int16{0}
		for byRadius.Len() > 0 {
			radius, home := byRadius.Pop()
			homes, radii = append(homes, home), append(radii, int16(radius))
			s.addOffer(home, offer{int16(station), int16(len(homes)), radius * radius})
		}
		s.homesOf, s.radii = append(s.homesOf, homes), append(s.radii, radii)
	}
	return s
}

// addOffer keeps a home's cheapest offers, in order.
func (s *survey) addOffer(home int16, o offer) {
	offers := append(s.offers[home], o)
	for i := len(offers) - 1; i > 0 && offers[i].power < offers[i-1].power; i-- {
		offers[i], offers[i-1] = offers[i-1], offers[i]
	}
	if len(offers) > offersPerHome {
		offers = offers[:offersPerHome]
	}
	s.offers[home] = offers
}
