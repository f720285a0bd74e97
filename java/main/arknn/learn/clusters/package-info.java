/**
 * OMK ({@code OnlineMemoryKMeans}) and ODM ({@code OnlineDualMemory}). Start at their base, {@code
 * ClusteredKnn}; the search is in {@link arknn.search.banks}.
 */
package arknn.learn.clusters;
